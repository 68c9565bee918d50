"""`fcq resume`: let a paused job go on."""

import click

from fcq.cli.options.jobs import job_argument
from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.hindrances import hindrance
from fcq.cli.queueing.opening import open_queue_briefly
from fcq.cli.terminal.writing import note


@click.command("resume")
@job_argument
@redis_option
def command(name: str, redis_url: str | None) -> None:
    """Let a paused job go on from where it was.

    \b
    Example:
      fcq resume sweep
    """
    with open_queue_briefly(redis_url) as queue:
        job = queue.job(name)
        resumed, status = queue.resume(job), queue.status(job)
        note(f"Resumed job {name}." if resumed else f"Job {name} is already {status.state}.")
        if status.state != "running":
            return
        if not queue.server.works_unattended:
            note("With no redis-server on PATH, it goes on while `fcq results` waits for it.")
        elif remark := hindrance(queue, job):
            note(remark)
