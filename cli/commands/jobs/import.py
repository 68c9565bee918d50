"""`fcq import`: add a job from a file."""

from contextlib import ExitStack
from functools import cache

import click

from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.opening import open_queue
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import note, plural, write


@click.command("import")
@click.argument("file")
@click.option("--name", metavar="JOB", help="A name for the job.  [default: the name in the file]")
@redis_option
def command(file: str, name: str | None, redis_url: str | None) -> None:
    """Add the job in a file from `fcq export`, and print its name.

    Every board is checked and every solution replayed first. An unfinished job goes on from where it was.

    \b
    Example:
      fcq import sweep.fcq --name sweep-from-lab
    """
    with open_queue(redis_url) as queue, ExitStack() as shown:
        bar = cache(lambda total: shown.enter_context(ProgressBar(total, "Checking")))
        job = queue.import_job(file, name, progress=lambda done, total: bar(total).update(done))
        summary = queue.status(job).summary
    pending = f", {summary.pending:,} still pending" if summary.pending else ""
    note(f"Job {job.name}: {plural(job.total, 'board')} imported{pending}.")
    write(job.name + "\n")
