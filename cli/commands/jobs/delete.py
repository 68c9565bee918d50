"""`fcq delete`: discard jobs."""

from contextlib import suppress
from functools import partial

import click

from fcq.cli.options.jobs import jobs_argument
from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.opening import open_queue_briefly
from fcq.cli.queueing.several import for_each
from fcq.cli.terminal.writing import note, plural
from fcq.workers import Job, Queue


@click.command("delete")
@jobs_argument()
@click.option("--yes", "-y", is_flag=True, help="Do not ask before deleting the jobs that a pattern fits.")
@redis_option
def command(names: tuple[str, ...], yes: bool, redis_url: str | None) -> None:
    """Discard jobs and all their results, running or not. `fcq export` keeps a copy.

    \b
    Examples:
      fcq delete sweep
      fcq delete 'grid/*'
    """
    with open_queue_briefly(redis_url) as queue:
        jobs = queue.find(*names, brackets=False)  # `run[1]` is likelier a job that has gone than `run1`
        if not yes and any(job.name not in names for job in jobs):
            _ask(queue, jobs)
        for_each(jobs, partial(_delete, queue))


def _ask(queue: Queue, jobs: list[Job]) -> None:
    for status in map(queue.status, jobs):
        note(f"{status.job.name}: {status.state}, {plural(status.summary.done, 'result')}")
    with suppress(click.Abort):
        if click.confirm(f"Delete {plural(len(jobs), 'job')}?", err=True):
            return
    raise click.ClickException("nothing was deleted; --yes deletes them without asking")


def _delete(queue: Queue, job: Job) -> None:
    done = queue.status(job).summary.done
    queue.delete(job)
    note(f"Deleted job {job.name} and its {plural(done, 'result')}.")
