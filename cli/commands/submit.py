"""`fcq submit`: queue a job."""

import sys

import click

from fcq.cli import exits
from fcq.cli.inputs import Selection, open_inputs
from fcq.cli.options import input_options, settings_options
from fcq.cli.output_options import output_options
from fcq.cli.progress import ProgressBar
from fcq.cli.queueing import (
    INSTALL_REDIS,
    explaining_interruption,
    note_if_no_worker,
    open_queue,
    redis_option,
    report_job,
)
from fcq.cli.report import Output
from fcq.cli.terminal import note, plural, write
from fcq.solver.settings import Settings
from fcq.workers import Queue
from fcq.workers.job import KEEPS, SOLUTIONS_UP_TO, Job, Keep, check_name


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
@click.option("--wait", is_flag=True, help="Wait for the results and print them.")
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
    """Queue boards or numbered deals for the workers, and print the job's name.

    BOARD is a board file, a folder of them, or - for standard input.

    \b
    Examples:
      fcq submit boards/*.txt
      fcq submit --deals 1-32000 --wait --only unsolvable
      fcq submit --deals 1-100000000 --name sweep --max-seconds 10
    """
    if not wait and output != Output():
        raise click.UsageError(
            "--format, --only, --summary and --moves shape the results, so they need --wait"
        )
    if name is not None:
        check_name(name)
    with open_inputs(selection, settings) as inputs, open_queue(redis_url) as queue:
        job = queue.submit(inputs.boards(), str(inputs.deals), settings=settings, name=name, keep=keep)
        note(f"Job {job.name}: {plural(job.total, 'board')} queued, keeping {job.keep}{_why(job, keep)}.")
        if not queue.server.works_unattended:
            note(INSTALL_REDIS)
        status = report_job(queue, job, output) if wait else _leave(queue, job)
    sys.exit(status)


def _why(job: Job, asked: Keep | None) -> str:
    if asked or job.keep == "solutions":
        return ""
    return f" (the default above {SOLUTIONS_UP_TO:,} boards; --keep solutions keeps the moves)"


def _leave(queue: Queue, job: Job) -> int:
    """See that the job will be done, which with no Redis means doing it now."""
    write(job.name + "\n")
    if queue.server.is_shared:
        note_if_no_worker(queue)
    elif not queue.server.works_unattended:
        with ProgressBar(job.total) as bar, explaining_interruption(queue, job):
            queue.wait(job, lambda status: bar.update(status.summary.done))
    return exits.OK
