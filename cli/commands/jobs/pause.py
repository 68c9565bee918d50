"""`fcq pause`: hold a job until it is resumed."""

from functools import partial

import click

from fcq.cli.options.jobs import jobs_argument
from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.opening import open_queue_briefly
from fcq.cli.queueing.several import for_each
from fcq.cli.terminal.writing import note
from fcq.workers import Job, Queue


@click.command("pause")
@jobs_argument()
@redis_option
def command(names: tuple[str, ...], redis_url: str | None) -> None:
    """Stop a job's searches until `fcq resume`. Its results are kept.

    \b
    Examples:
      fcq pause sweep
      fcq pause 'grid/*'
    """
    with open_queue_briefly(redis_url) as queue:
        for_each(queue.find(*names), partial(_pause, queue))


def _pause(queue: Queue, job: Job) -> None:
    paused, status = queue.pause(job), queue.status(job)
    if paused:
        note(f"Paused job {job.name}, with {status.summary.pending:,} pending; `fcq resume` goes on with it.")
    else:
        note(f"Job {job.name} is already {status.state}.")
