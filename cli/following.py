"""Following one job or several to a report."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from click.exceptions import Exit

from fcq.cli import exits
from fcq.cli.flags import with_flags
from fcq.cli.looking import hindrance
from fcq.cli.reports.machine_readable import csv_columns
from fcq.cli.reports.output import Output
from fcq.cli.reports.phrasing import search_in_words
from fcq.cli.reports.printing import print_report
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import note, plural, printable, write
from fcq.solver.model.errors import InputError
from fcq.solver.results.record import Record
from fcq.workers import Job, JobError, JobStatus, Queue
from fcq.workers.formats.block import SETTLED

LOCAL_START_SECONDS = 20  # local workers that have not signed in by now are in trouble
CHECK_SECONDS = 5
MOST_SEARCHES = 8  # that are named after Ctrl-C
INSTALL_REDIS = (
    "No redis-server on PATH, so fcq works in the foreground; "
    "with Redis installed, jobs run in the background and several commands at once."
)


def see_through(queue: Queue, jobs: Sequence[Job], wait: bool) -> None:
    """See that jobs which were just queued will be done. With no Redis and no `wait`, do them now."""
    if not queue.server.works_unattended:
        note(INSTALL_REDIS)
        for job in () if wait else jobs:
            wait_for(queue, job)
    elif not wait and (remark := hindrance(queue, jobs[0])):
        note(remark)


def wait_for(queue: Queue, job: Job) -> JobStatus:
    with _following(queue, queue.status(job)) as follower:
        return queue.wait(job, follower)


def report_job(queue: Queue, job: Job, output: Output, wait: bool = True, names_job: bool = False) -> int:
    """Print a job's results as they arrive, and return the exit status. `names_job` is for each record."""
    output.check(job.settings)
    first = queue.status(job)
    summary = replace(first.summary, subject=job.subject)

    def watch(status: JobStatus) -> None:
        if not wait or status.state != "running":  # now, or a retry could change them under a slow reader
            summary.hardest = queue.hardest(job)
            queue.count_grades(status)
        summary.counters = status.summary.counters
        if wait:
            follower(status)

    def records() -> Iterator[Record]:
        if not output.summary:
            found = queue.results(job, wait=wait, only=output.verdicts, watcher=watch)
            bare = 0
            for record in found:
                bare += record.outcome.states is None and record.verdict in SETTLED
                yield replace(record, job=job.name) if names_job else record
            if bare:
                kept = f"Job {job.name} kept only the verdict of {plural(bare, 'board')} in this list"
                note(f"{kept}; `fcq solve` finds any of them again.")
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
        self.last: JobStatus | None = None
        bar.detail = self._longest_search

    def __call__(self, status: JobStatus) -> None:
        if status.state != "running":
            if self._was_running and status.state != "done":
                note(f"Job {status.job.name} is now {status.state}.")
            return
        self._was_running, self.last = True, status
        if time.monotonic() >= self._next_check:
            self._next_check = time.monotonic() + CHECK_SECONDS
            remark = self._remark(status.job)
            if remark and remark != self._said:
                note(remark)
            self._said = remark
        self._bar.update(status.job.total - status.work_left)

    def _longest_search(self) -> str:
        searches = self.last.long_searches if self.last else []
        return (
            search_in_words(*searches[0]) + (f" (+{len(searches) - 1})" if searches[1:] else "")
            if searches
            else ""
        )

    def _remark(self, job: Job) -> str | None:
        remark = hindrance(self._queue, job)
        is_late = not self._queue.server.is_shared and time.monotonic() - self._started > LOCAL_START_SECONDS
        if not remark and is_late and not self._queue.worker_count():
            return "No local worker is running; fcq.log in FCQ_HOME may say why."
        return remark


@contextmanager
def _following(queue: Queue, first: JobStatus) -> Iterator[_Follower]:
    job = first.job
    bar = ProgressBar(job.total, done=job.total - first.work_left)
    follower = _Follower(queue, bar)
    try:
        with bar:
            yield follower
    except KeyboardInterrupt:
        if last := follower.last:
            note(f"Job {job.name} had done {last.summary.done:,} of {plural(job.total, 'board')}.")
            for search in last.long_searches[:MOST_SEARCHES]:
                note(f"Searching {search_in_words(*search)}.")
        if first.state == "running" and queue.server.works_unattended:
            note(f"Job {job.name} stays in the queue; `fcq results` follows it and `fcq cancel` ends it.")
        elif first.state == "running" and queue.status(job).state == "running":
            note(f"Job {job.name} is unfinished; `fcq results` goes on with it.")
        raise


def for_each(jobs: Sequence[Job], act: Callable[[Job], object]) -> None:
    """A job whose state does not allow it is named, and does not hold up the others."""
    refused = False
    for job in jobs:
        try:
            act(job)
        except JobError as error:
            note(f"Error: {with_flags(error)}")
            refused = True
    if refused:
        raise Exit(exits.BAD_INPUT)


def check_fits_several(output: Output) -> None:
    if output.format == "html":
        raise InputError("a page shows one job; for several, use `fcq table --format html`")


def report_jobs(queue: Queue, jobs: Sequence[Job], output: Output, wait: bool = True) -> int:
    """Print the results of one job after another as one report, and return the exit status."""
    check_fits_several(output)
    for job in jobs:
        output.check(job.settings)
    columns = csv_columns([job.subject for job in jobs], names_jobs=True)
    statuses = []
    try:
        for index, job in enumerate(jobs):
            if output.format == "text":
                write(("\n" if index else "") + f"== {printable(job.name)}\n")
            elif output.format == "json":
                write("," if index else '{"jobs": [\n')
            part = replace(output, columns=columns, has_header=not index)
            statuses.append(report_job(queue, job, part, wait, names_job=True))
    except KeyboardInterrupt:  # the job's own report has ended tidily
        write("]}\n" * (output.format == "json"))
        raise
    write("]}\n" * (output.format == "json"))
    return max(statuses)
