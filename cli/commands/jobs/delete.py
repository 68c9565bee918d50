"""`fcq delete`: discard a job."""

import click

from fcq.cli.options.jobs import job_argument
from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.opening import open_queue_briefly
from fcq.cli.terminal.writing import note, plural


@click.command("delete")
@job_argument
@redis_option
def command(name: str, redis_url: str | None) -> None:
    """Discard a job and all its results, running or not. `fcq export` keeps a copy.

    \b
    Example:
      fcq delete sweep
    """
    with open_queue_briefly(redis_url) as queue:
        job = queue.job(name)
        done = queue.status(job).summary.done
        queue.delete(job)
    note(f"Deleted job {name} and its {plural(done, 'result')}.")
