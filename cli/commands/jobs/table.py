"""`fcq table`: the win rates of several jobs, side by side."""

import sys

import click

from fcq.cli import exits
from fcq.cli.options.jobs import jobs_argument
from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.following import wait_for
from fcq.cli.queueing.opening import open_queue, open_queue_briefly
from fcq.cli.reports.study import FORMATS
from fcq.cli.terminal.writing import note, plural, write
from fcq.workers import JobError


@click.command("table")
@jobs_argument(required=False)
@click.option("--wait/--no-wait", default=False, help="Wait while any of the jobs runs.")
@click.option(
    "--format",
    type=click.Choice(list(FORMATS)),
    default="text",
    show_default=True,
    help="html draws a heat map over two rules, or a line over one.",
)
@redis_option
def command(names: tuple[str, ...], wait: bool, format: str, redis_url: str | None) -> None:
    """Print a row for each job, with its rules and its win rate.

    JOB may be a pattern. By default all jobs are listed.

    \b
    Examples:
      fcq table 'grid/*'
      fcq table 'grid/*' --wait --format html > grid.html
    """
    with (open_queue if wait else open_queue_briefly)(redis_url) as queue:
        jobs = queue.find(*names) or list(queue.jobs(lambda error: note(f"Left out: {error}")))
        if not jobs:
            raise JobError("there are no jobs yet; make one with `fcq submit`")
        statuses = [wait_for(queue, job) if wait else queue.status(job) for job in jobs]
    write(FORMATS[format](statuses))
    if pending := sum(status.summary.pending for status in statuses):
        note(f"{plural(pending, 'board')} pending" + ("." if wait else "; --wait waits for running jobs."))
    sys.exit(max(exits.for_results(status.summary) for status in statuses))
