"""`fcq cancel`: end a job and keep what it has found."""

import click

from fcq.cli.options.jobs import job_argument
from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.opening import open_queue_briefly
from fcq.cli.terminal.writing import note, plural


@click.command("cancel")
@job_argument
@redis_option
def command(name: str, redis_url: str | None) -> None:
    """Give up a job's pending boards for good. Its results are kept.

    To stop a job for a while, use `fcq pause`. Boards that await a retry keep their earlier records.

    \b
    Example:
      fcq cancel sweep
    """
    with open_queue_briefly(redis_url) as queue:
        job = queue.job(name)
        cancelled, status = queue.cancel(job), queue.status(job)
    if cancelled:
        note(f"Cancelled job {name}, keeping {plural(status.summary.done, 'result')} of {job.total:,}.")
    else:
        note(f"Job {name} is already {status.state}.")
