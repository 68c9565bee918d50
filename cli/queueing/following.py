"""Following a job to its report."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from fcq.cli import exits
from fcq.cli.queueing.hindrances import hindrance
from fcq.cli.reports.output import Output
from fcq.cli.reports.printing import print_report
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import note
from fcq.solver.results.record import Record
from fcq.workers import Job, JobStatus, Queue

LOCAL_START_SECONDS = 20  # local workers that have not signed in by now are in trouble
CHECK_SECONDS = 5
INSTALL_REDIS = (
    "No redis-server on PATH, so fcq works in the foreground; "
    "with Redis installed, jobs run in the background and several commands at once."
)


def see_through(queue: Queue, job: Job, output: Output, wait: bool) -> int:
    """Report a job that was just queued, or see that it will be done: with no Redis, by doing it now."""
    if not queue.server.works_unattended:
        note(INSTALL_REDIS)
    if wait:
        return report_job(queue, job, output)
    if queue.server.works_unattended:
        if remark := hindrance(queue, job):
            note(remark)
    else:
        with _following(queue, queue.status(job)) as follower:
            queue.wait(job, follower)
    return exits.OK


def report_job(queue: Queue, job: Job, output: Output, wait: bool = True) -> int:
    """Print a job's results as they arrive, and return the exit status."""
    first = queue.status(job)
    summary = first.summary

    def watch(status: JobStatus) -> None:
        summary.counters = status.summary.counters
        if not wait or status.state != "running":  # now, or a retry could change them under a slow reader
            summary.hardest = queue.hardest(job)
        if wait:
            follower(status)

    def records() -> Iterator[Record]:
        if not output.summary:
            yield from queue.results(job, wait=wait, only=output.only, watcher=watch)
        elif wait:
            queue.wait(job, watch)
        else:
            watch(first)

    with _following(queue, first) as follower:
        return print_report(records(), summary, output, job.settings)


class _Follower:
    """Shows a running job's progress, and says once what holds it up."""

    def __init__(self, queue: Queue, bar: ProgressBar) -> None:
        self._queue, self._bar = queue, bar
        self._started = self._next_check = time.monotonic()
        self._said: str | None = None
        self._was_running = False

    def __call__(self, status: JobStatus) -> None:
        if status.state != "running":
            if self._was_running and status.state != "done":
                note(f"Job {status.job.name} is now {status.state}.")
            return
        self._was_running = True
        if time.monotonic() >= self._next_check:
            self._next_check = time.monotonic() + CHECK_SECONDS
            remark = self._remark(status.job)
            if remark and remark != self._said:
                note(remark)
            self._said = remark
        self._bar.update(status.summary.done)

    def _remark(self, job: Job) -> str | None:
        remark = hindrance(self._queue, job)
        is_late = not self._queue.server.is_shared and time.monotonic() - self._started > LOCAL_START_SECONDS
        if not remark and is_late and not self._queue.worker_count():
            return "No local worker is running; fcq.log in FCQ_HOME may say why."
        return remark


@contextmanager
def _following(queue: Queue, first: JobStatus) -> Iterator[_Follower]:
    job = first.job
    try:
        with ProgressBar(job.total, done=first.summary.done) as bar:
            yield _Follower(queue, bar)
    except KeyboardInterrupt:
        if first.state == "running" and queue.server.works_unattended:
            note(f"Job {job.name} stays in the queue; `fcq results` follows it and `fcq cancel` ends it.")
        elif first.state == "running" and queue.status(job).state == "running":
            note(f"Job {job.name} is unfinished; `fcq results` goes on with it.")
        raise
