"""`fcq export`, `fcq import` and `fcq merge`: a job as a file, and one job of several."""

from contextlib import ExitStack
from functools import cache

import click

from fcq.cli.looking import open_queue
from fcq.cli.options.queue import job_argument, jobs_argument, redis_option
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import note, plural, write
from fcq.workers import ContradictionError


@click.command("export")
@job_argument
@click.argument("file")
@click.option("--force", is_flag=True, help="Replace FILE even if it is the export of another job.")
@redis_option
def export_command(name: str, file: str, force: bool, redis_url: str | None) -> None:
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


@click.command("import")
@click.argument("file")
@click.option("--name", metavar="JOB", help="A name for the job.  [default: the name in the file]")
@redis_option
def import_job_command(file: str, name: str | None, redis_url: str | None) -> None:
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


@click.command("merge")
@jobs_argument()
@click.option("--name", metavar="JOB", help="A name for the new job.  [default: job-1, job-2, ...]")
@redis_option
def merge_command(names: tuple[str, ...], name: str | None, redis_url: str | None) -> None:
    """Make one job of several, with the best that is known of each board, and print its name.

    They must have the same rules, numbering and solving options, but for --certify. They may overlap, and are
    left as they are. If one won a board that another calls lost, it makes nothing and exits with 1.

    \b
    Example:
      fcq merge 'sweep/*' --name sweep
    """
    with open_queue(redis_url) as queue, ExitStack() as shown:
        bar = cache(lambda total: shown.enter_context(ProgressBar(total, "Merging")))
        jobs = queue.find(*names)
        try:
            job = queue.merge(jobs, name, progress=lambda done, total: bar(total).update(done))
        except ContradictionError as error:
            raise click.ClickException(
                f"{error}, so nothing was merged; `fcq compare` lists all such"
            ) from None
        pending = queue.status(job).summary.pending
    note(f"Job {job.name}: {plural(job.total, 'board')} from {plural(len(jobs), 'job')}.")
    if pending:
        note(f"No job had reached {plural(pending, 'board')}; `fcq resume {job.name}` solves them.")
    write(job.name + "\n")
