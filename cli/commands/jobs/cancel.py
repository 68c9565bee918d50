"""`fcq cancel`: end a job and keep what it has found."""

from functools import partial

import click

from fcq.cli.options.jobs import jobs_argument
from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.opening import open_queue_briefly
from fcq.cli.queueing.several import for_each
from fcq.cli.terminal.writing import note, plural
from fcq.workers import Job, Queue


@click.command("cancel")
@jobs_argument()
@redis_option
def command(names: tuple[str, ...], redis_url: str | None) -> None:
    """End a job now, and keep its results. `fcq resume` takes it up again.

    Unlike a paused job, it can be retried. Boards that await a retry keep their earlier records.

    \b
    Examples:
      fcq cancel sweep
      fcq cancel 'grid/*'
    """
    with open_queue_briefly(redis_url) as queue:
        for_each(queue.find(*names), partial(_cancel, queue))


def _cancel(queue: Queue, job: Job) -> None:
    cancelled, status = queue.cancel(job), queue.status(job)
    if cancelled:
        note(f"Cancelled job {job.name}, keeping {plural(status.summary.done, 'result')} of {job.total:,}.")
    else:
        note(f"Job {job.name} is already {status.state}.")
