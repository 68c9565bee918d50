"""`fcq submit`: queue a job."""

import sys

import click

from fcq.cli.inputs.selection import Selection, open_inputs
from fcq.cli.options.jobs import check_output_is_wanted, wait_option
from fcq.cli.options.output import output_options
from fcq.cli.options.redis_url import redis_option
from fcq.cli.options.solving import input_options, settings_options
from fcq.cli.queueing.following import see_through
from fcq.cli.queueing.opening import open_queue
from fcq.cli.reports.output import Output
from fcq.cli.terminal.writing import note, plural, write
from fcq.solver.model.settings import Settings
from fcq.workers.jobs.job import KEEPS, SOLUTIONS_UP_TO, Job, Keep, check_job_name


@click.command("submit")
@input_options
@settings_options
@click.option("--name", metavar="JOB", help="A name for the job.  [default: job-1, job-2, ...]")
@click.option(
    "--keep",
    type=click.Choice(KEEPS),
    help="Store every solution, or only verdicts and the records of costly boards.  "
    f"[default: solutions up to {SOLUTIONS_UP_TO:,} boards]",
)
@wait_option
@output_options
@redis_option
def command(
    selection: Selection,
    settings: Settings,
    name: str | None,
    keep: Keep | None,
    wait: bool,
    output: Output,
    redis_url: str | None,
) -> None:
    """Queue boards or numbered deals, and print the job's name.

    BOARD is a board file, a folder of them, or - for standard input.

    \b
    Examples:
      fcq submit boards/*.txt
      fcq submit --deals 1-32000 --wait --only unsolvable
      fcq submit --deals 1-100000000 --name sweep --max-seconds 10
    """
    check_output_is_wanted(output, wait)
    if name is not None:
        check_job_name(name)
    with open_inputs(selection, settings) as inputs, open_queue(redis_url) as queue:
        job = queue.submit(inputs.boards, str(inputs.deals), settings=settings, name=name, keep=keep)
        note(f"Job {job.name}: {plural(job.total, 'board')} queued, keeping {job.keep}{_why(job, keep)}.")
        if not wait:
            write(job.name + "\n")
        status = see_through(queue, job, output, wait)
    sys.exit(status)


def _why(job: Job, asked: Keep | None) -> str:
    if asked or job.keep == "solutions":
        return ""
    return f" (the default above {SOLUTIONS_UP_TO:,} boards; --keep solutions keeps the moves)"
