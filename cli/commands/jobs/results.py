"""`fcq results`: print what came of a job."""

import sys

import click

from fcq.cli.options.output import output_options
from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.following import report_job
from fcq.cli.queueing.opening import open_queue
from fcq.cli.reports.output import Output
from fcq.cli.terminal.writing import note, plural


@click.command("results")
@click.argument("name", metavar="[JOB]", required=False)
@click.option(
    "--wait/--no-wait", default=True, help="Wait while the job runs (the default), or print what there is."
)
@output_options
@redis_option
def command(name: str | None, wait: bool, output: Output, redis_url: str | None) -> None:
    """Print a job's results, in input order. JOB is by default the latest.

    \b
    Examples:
      fcq results
      fcq results sweep --only unsolvable --format csv
      fcq results sweep --no-wait --summary
    """
    with open_queue(redis_url) as queue:
        job = queue.job(name)
        note(f"Job {job.name}: {plural(job.total, 'board')}, {queue.status(job).state}.")
        status = report_job(queue, job, output, wait)
    sys.exit(status)
