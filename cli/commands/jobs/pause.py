"""`fcq pause`: hold a job until it is resumed."""

import click

from fcq.cli.options.jobs import job_argument
from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.opening import open_queue_briefly
from fcq.cli.terminal.writing import note


@click.command("pause")
@job_argument
@redis_option
def command(name: str, redis_url: str | None) -> None:
    """Stop a job's searches until `fcq resume`. Its results are kept.

    \b
    Example:
      fcq pause sweep
    """
    with open_queue_briefly(redis_url) as queue:
        job = queue.job(name)
        paused, status = queue.pause(job), queue.status(job)
    if paused:
        note(f"Paused job {name}, with {status.summary.pending:,} pending; `fcq resume` goes on with it.")
    else:
        note(f"Job {name} is already {status.state}.")
