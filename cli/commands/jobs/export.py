"""`fcq export`: write a job to a file."""

import click

from fcq.cli.options.jobs import job_argument
from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.opening import open_queue
from fcq.cli.terminal.writing import note, plural


@click.command("export")
@job_argument
@click.argument("file")
@click.option("--force", is_flag=True, help="Replace FILE even if it is the export of another job.")
@redis_option
def command(name: str, file: str, force: bool, redis_url: str | None) -> None:
    """Write a job and its results so far to FILE, for `fcq import`.

    For a file that other programs can read, use `fcq results --format csv`.

    \b
    Example:
      fcq export sweep sweep.fcq
    """
    if file == "-":
        raise click.UsageError("FILE must be a file; a job cannot go to standard output")
    with open_queue(redis_url) as queue:
        summary = queue.export(queue.job(name), file, force=force).summary
    pending = f", {summary.pending:,} still pending" if summary.pending else ""
    note(f"Wrote job {name} to {file}: {plural(summary.total, 'board')}{pending}.")
