"""What the queue's commands share: opening the queue, and following a job to its report."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import click

from fcq.cli.progress import ProgressBar
from fcq.cli.report import Output, print_report
from fcq.cli.terminal import note
from fcq.solver.record import Record
from fcq.workers import Queue, connect
from fcq.workers.job import Job, JobStatus

LOCAL_START_SECONDS = 20  # local workers that have not signed in by now are in trouble
INSTALL_REDIS = (
    "No redis-server on PATH, so fcq works in the foreground; "
    "with Redis installed, jobs run in the background and several commands at once."
)

redis_option = click.option(
    "--redis-url",
    metavar="URL",
    help="A shared Redis server. Put a URL with a password in FCQ_REDIS_URL instead, where `ps` does not "
    "show it.  [default: FCQ_REDIS_URL, or a private server]",
)


def open_queue(url: str | None) -> AbstractContextManager[Queue]:
    return connect(url, notify=note)


def note_if_no_worker(queue: Queue) -> bool:
    """Returns whether it said so."""
    if queue.worker_count():
        return False
    if queue.server.is_shared:
        note(f"No worker is running at {queue.server.address}; the job waits until you start `fcq worker`.")
    else:
        note("No local worker is running; fcq.log in FCQ_HOME may say why.")
    return True


def report_job(queue: Queue, job: Job, output: Output, wait: bool = True) -> int:
    """Print a job's results as they arrive, and return the exit status."""
    summary = queue.status(job).summary
    next_check = time.monotonic() + (0 if queue.server.is_shared else LOCAL_START_SECONDS)

    def watch(status: JobStatus) -> None:
        nonlocal next_check
        summary.counters = status.summary.counters
        if wait and status.state == "running":
            if time.monotonic() >= next_check:
                next_check = float("inf") if note_if_no_worker(queue) else time.monotonic() + 5
            bar.update(summary.done)

    def records() -> Iterator[Record]:
        if not output.summary:
            yield from queue.results(job, wait=wait, only=output.only, watcher=watch)
        elif wait:
            queue.wait(job, watch)

    with ProgressBar(job.total, done=summary.done) as bar, explaining_interruption(queue, job):
        return print_report(records(), summary, output)


@contextmanager
def explaining_interruption(queue: Queue, job: Job) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        if queue.status(job).state != "running":
            raise
        if queue.server.works_unattended:
            note(f"Job {job.name} is still queued; `fcq results` follows it.")
        else:
            note(f"Job {job.name} is unfinished; `fcq results` goes on with it.")
        raise
