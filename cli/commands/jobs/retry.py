"""`fcq retry`: solve a job's open boards again."""

import sys

import click

from fcq.cli import exits
from fcq.cli.flags import limit_flags
from fcq.cli.options.jobs import check_output_is_wanted, job_argument, wait_option
from fcq.cli.options.output import output_options
from fcq.cli.options.redis_url import redis_option
from fcq.cli.options.solving import limits_options
from fcq.cli.queueing.following import report_job, see_through
from fcq.cli.queueing.opening import open_queue
from fcq.cli.reports.output import Output
from fcq.cli.terminal.writing import note, plural
from fcq.solver.model.settings import Limits


@click.command("retry")
@job_argument
@limits_options
@wait_option
@output_options
@redis_option
def command(name: str, limits: Limits, wait: bool, output: Output, redis_url: str | None) -> None:
    """Solve a job's undecided and failed boards again.

    Their new records replace the old. The limits given here replace all of the job's own; everything
    else stays as it was submitted.

    \b
    Examples:
      fcq retry sweep --max-states 10000000
      fcq retry sweep --max-memory 8GiB --max-seconds 600 --wait --summary
    """
    check_output_is_wanted(output, wait)
    with open_queue(redis_url) as queue:
        job = queue.job(name)
        summary = queue.status(job).summary
        if queue.retry(job, limits):
            boards = plural(summary.count("undecided") + summary.count("failed"), "board")
            note(f"Job {name}: {boards} queued again, with {limit_flags(limits)}.")
            status = see_through(queue, queue.job(name), output, wait)
        else:
            note(f"Job {name} has no undecided or failed board, so there is nothing to retry.")
            status = report_job(queue, job, output) if wait else exits.OK
    sys.exit(status)
