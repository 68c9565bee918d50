"""`fcq resume`: let a paused or cancelled job go on."""

from functools import partial

import click

from fcq.cli.options.jobs import jobs_argument
from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.hindrances import hindrance
from fcq.cli.queueing.opening import open_queue_briefly
from fcq.cli.queueing.several import for_each
from fcq.cli.terminal.writing import note
from fcq.workers import Job, Queue


@click.command("resume")
@jobs_argument()
@redis_option
def command(names: tuple[str, ...], redis_url: str | None) -> None:
    """Let a paused or cancelled job go on from where it was.

    \b
    Examples:
      fcq resume sweep
      fcq resume 'grid/*'
    """
    with open_queue_briefly(redis_url) as queue:
        for_each(queue.find(*names), partial(_resume, queue))


def _resume(queue: Queue, job: Job) -> None:
    resumed, status = queue.resume(job), queue.status(job)
    note(f"Resumed job {job.name}." if resumed else f"Job {job.name} is already {status.state}.")
    if status.state != "running":
        return
    if not queue.server.works_unattended:
        note("With no redis-server on PATH, it goes on while `fcq results` waits for it.")
    elif remark := hindrance(queue, job):
        note(remark)
