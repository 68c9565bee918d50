"""The queue as its users see it: submit a job, watch it, steer it, read its results."""

import time
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from fnmatch import fnmatchcase
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeVar

from fcq.solver.model.board import Board
from fcq.solver.model.errors import BoardError
from fcq.solver.model.outcome import VERDICTS, Verdict
from fcq.solver.model.ranges import DealRanges
from fcq.solver.model.rules import check_name
from fcq.solver.model.settings import Limits, Settings
from fcq.solver.packing import pack_board
from fcq.solver.results.record import Record
from fcq.workers import draining, exporting, importing, merging, migrations
from fcq.workers.comparison import Comparison
from fcq.workers.errors import FormatError, JobError, ServerError
from fcq.workers.formats import records
from fcq.workers.formats.block import SETTLED, Block
from fcq.workers.formats.records import records_of
from fcq.workers.importing import Progress
from fcq.workers.job import Job, JobStatus, Keep, Work, check_job_name, default_keep, first_kept
from fcq.workers.servers.server import Server
from fcq.workers.servers.waiting import Notify
from fcq.workers.store import hardest, heartbeats, steering
from fcq.workers.store.reading import Store, retried_meanwhile
from fcq.workers.store.staging import StagedJob, publish

POLL_SECONDS = 0.02, 0.5  # at first, and at most
Watcher = Callable[[JobStatus], None]
Answer = TypeVar("Answer")


class Submission(NamedTuple):
    """The arguments of `Queue.submit`."""

    boards: Iterable[tuple[str, Board]]
    deals: DealRanges
    settings: Settings
    name: str | None
    keep: Keep | None
    priority: int
    whole: int = 0  # for a shard, the boards of all the shards; it keeps what one job of those would


class Queue:
    """The jobs on one server. `connect` makes one."""

    def __init__(self, server: Server, store: Store) -> None:
        self.server = server
        self._store = store

    def submit(
        self,
        boards: Iterable[tuple[str, Board]] = (),
        deals: str | DealRanges = "",
        *,
        settings: Settings | None = None,
        name: str | None = None,
        keep: Keep | None = None,
        priority: int = 0,
    ) -> Job:
        """Queue boards, each with a label for its record's `source`, and then deals such as "1-100,617".

        The job appears whole or not at all. Raises InputError.
        """
        settings = settings or Settings()
        if not isinstance(deals, DealRanges):
            deals = DealRanges.parse(deals, settings.numbering) if deals else DealRanges()
        (job,) = self.submit_together([Submission(boards, deals, settings, name, keep, priority)])
        return job

    def submit_together(self, submissions: Iterable[Submission]) -> list[Job]:
        """Queue all of these jobs or none."""
        with ExitStack() as staging:
            staged = []
            for boards, deals, settings, name, keep, priority, whole in submissions:
                if name is not None:
                    check_job_name(name)
                job_id, files = uuid.uuid4().hex, 0
                staged.append(staging.enter_context(StagedJob(self._store, job_id, name or "")))
                for source, board in boards:
                    if board.rules != settings.rules:
                        raise BoardError(f"{source}: the board's rules are not those of the job")
                    staged[-1].add_board(records.pack_stored_board(source, pack_board(board)))
                    files += 1
                whole = max(whole, files + deals.total)
                keep = keep or default_keep(whole, settings)
                job = Job(
                    id=job_id,
                    name="",
                    settings=settings,
                    keep=keep,
                    files=files,
                    deals=deals,
                    first_kept=first_kept(whole, keep),
                    priority=priority,
                )
                staged[-1].complete(job)
            jobs = publish(self._store, staged)
        self.server.work_added()
        return self._persisted(jobs)

    def job(self, name: str | None = None) -> Job:
        """The job of that name, or else the latest. Raises JobError."""
        return self._store.find(name)

    def names(self) -> list[str]:
        """Of every job, oldest first."""
        return self._store.names()

    def find(self, *names: str, brackets: bool = True) -> list[Job]:
        """The jobs with these names, each once. What is no job's name is a pattern, such as `grid/*`.

        Without `brackets`, a `[` stands for itself. Raises JobError if one of them fits no job.
        """
        known, found = self.names(), list[str]()
        for name in names:
            pattern = name if brackets else name.replace("[", "[[]")
            fitting = [] if name in known else [each for each in known if fnmatchcase(each, pattern)]
            found += fitting or [name]
        return list(map(self.job, dict.fromkeys(found)))

    def jobs(self, on_unreadable: Callable[[FormatError], None] | None = None) -> Iterator[Job]:
        """Every job, oldest first. One from a later release raises FormatError, unless there is a handler."""
        for job_id in self._store.ids():
            try:
                yield self._store.load(job_id)
            except JobError:  # deleted meanwhile
                continue
            except FormatError as error:
                if not on_unreadable:
                    raise
                on_unreadable(error)

    def status(self, job: Job) -> JobStatus:
        return self._store.status(job)

    def statuses(self, on_unreadable: Callable[[FormatError], None] | None = None) -> list[JobStatus]:
        """The status of each of `jobs`."""
        found = []
        for job in self.jobs(on_unreadable):
            with suppress(JobError):  # deleted meanwhile
                found.append(self._store.status(job))
        return found

    def workers(self) -> list[heartbeats.Heartbeat]:
        return list(self._store.read(lambda: heartbeats.latest(self._store.client)))

    def worker_count(self) -> int:
        return sum(heartbeat.is_alive for heartbeat in self.workers())

    def work_in_hand(self) -> list[Work]:
        return self._store.in_hand()

    def drain(self, worker: heartbeats.Worker) -> None:
        """Ask a worker to finish what it holds, take no more, and exit."""
        heartbeats.ask_to_drain(self._store.client, worker)

    def wait_until_drained(self, workers: Sequence[heartbeats.Worker], notify: Notify) -> None:
        draining.wait_until_drained(self._store, workers, notify)

    def size(self, job: Job) -> int | None:
        """The bytes that a job takes on its server, if that can be told."""
        return self.server.size_of(self._store, job)

    def compare(self, first: Job, second: Job) -> Comparison:
        return Comparison(self._store, first, second)

    def trouble(self) -> str | None:
        """Why Redis takes no writes, if it takes none. Jobs wait until it does."""
        return self.server.trouble(self._store)

    def hazards(self) -> list[str]:
        """Settings of Redis that can lose results, as far as it lets this user ask."""
        return self.server.hazards(self._store)

    def wait(self, job: Job, watcher: Watcher | None = None) -> JobStatus:
        """Return when the job no longer runs. `watcher` is told its status at least twice a second."""
        (last,) = deque(self._watch(job, True, watcher), maxlen=1)
        return last

    def results(
        self,
        job: Job,
        *,
        wait: bool = True,
        only: Sequence[Verdict] = (),
        watcher: Watcher | None = None,
        whole_only: bool = False,
    ) -> Iterator[Record]:
        """The job's records in input order, as they arrive; without `wait`, those that are there now.

        `whole_only` leaves out the boards of which the job kept only the verdict.
        The last status that `watcher` is told counts exactly the boards that were reported. The exception
        is a running retry read without `wait`, which may report boards that it decided a moment later.
        Raises JobError if a retry that begins meanwhile would change the records that are still to come.
        """
        for verdict in only:
            check_name("verdict", verdict, VERDICTS)
        return self._results(job, wait, only or VERDICTS, watcher, whole_only)

    def count_grades(self, status: JobStatus) -> None:
        """Fill in any grades that the summary lacks, from the records."""
        if status.job.settings.grade:
            migrations.count_grades(status.summary, self.results(status.job, wait=False, only=["solved"]))

    def hardest(self, job: Job) -> list[Record]:
        """The ten boards that took most states, worst first, at the same cost for a job of any size."""
        return hardest.records(self._store, self._store.status(job))

    def pause(self, job: Job) -> bool:
        """Stop a running job's searches until `resume`. Like the next three, returns whether it acted."""
        return self._persisted(steering.pause(self._store, job))

    def resume(self, job: Job) -> bool:
        """Let a paused or cancelled job go on."""
        resumed = steering.resume(self._store, job)
        self.server.work_added()
        return self._persisted(resumed)

    def cancel(self, job: Job) -> bool:
        """End the job with its pending boards unsolved, and keep its results."""
        return self._persisted(steering.cancel(self._store, job))

    def retry(
        self,
        job: Job,
        limits: Limits | None = None,
        *,
        certify: bool = False,
        certify_seconds: float = Settings.certify_seconds,
        certify_memory: int = Settings.certify_memory,
    ) -> bool:
        """Solve the undecided and failed boards again, and check the losses that its `certify` left open.

        `limits` replace the job's own; by default they are `Limits()`. With `certify`, every loss that is not
        certified is checked, and boards are solved again only if there are `limits`. Raises JobError unless
        the job is done or cancelled.
        """
        checking = Settings(certify=certify, certify_seconds=certify_seconds, certify_memory=certify_memory)
        if queued := steering.retry(self._store, job, limits or (None if certify else Limits()), checking):
            self.server.work_added()
        return self._persisted(queued)

    def merge(self, jobs: Sequence[Job], name: str | None = None, *, progress: Progress | None = None) -> Job:
        """Add a job with the best that these know of each board. Raises JobError or ContradictionError."""
        return self._persisted(merging.merge(self._store, jobs, name, progress))

    def delete(self, job: Job) -> None:
        """Discard the job and its results."""
        steering.steer(self._store, job, "delete")
        self.server.persist(self._store)
        self.server.job_deleted(self._store)

    def export(self, job: Job, path: str | PathLike[str], *, force: bool = False) -> JobStatus:
        """Write the job and its results so far to a file, which may replace an earlier export of this job.

        With `force` it may replace any export. Raises JobError.
        """
        return exporting.export(self._store, job, Path(path), force)

    def import_job(
        self, path: str | PathLike[str], name: str | None = None, *, progress: Progress | None = None
    ) -> Job:
        """Check an exported file, replay its solutions, and add its job. Raises InputError."""
        if name is not None:
            check_job_name(name)
        job = importing.import_job(self._store, Path(path), name, progress)
        self.server.work_added()
        return self._persisted(job)

    def _persisted(self, answer: Answer) -> Answer:
        """No change is confirmed before it would survive a kill."""
        self.server.persist(self._store)
        return answer

    def _results(
        self, job: Job, wait: bool, final: Sequence[Verdict], watcher: Watcher | None, whole_only: bool
    ) -> Iterator[Record]:
        lasting = [verdict for verdict in final if verdict in SETTLED]
        offset = boards = retries = 0
        for status in self._watch(job, wait, watcher):
            if boards and status.retries != retries:
                raise retried_meanwhile(job)
            retries = status.retries
            more_to_come = wait and status.state == "running"
            spans = [(range(offset, status.final_up_to), True)] if more_to_come else status.spans(offset)
            for span, is_final in spans:
                for block in map(Block.unpack, self._store.blocks(job, span, retries)):
                    boards, offset = boards + len(block.span), block.span.stop
                    wanted = (block.whole_outcomes if whole_only else block.outcomes)(
                        final if is_final or status.is_only_checking else lasting
                    )
                    yield from records_of(job, block, self._store.stored_boards(job, block.span), wanted)
        if boards < status.summary.done:
            self._store.status(job)  # raises if the job was deleted
            raise ServerError(f"Redis lost results of job {job.name} while they were being read")

    def _watch(self, job: Job, wait: bool, watcher: Watcher | None) -> Iterator[JobStatus]:
        pause, longest = POLL_SECONDS
        while True:
            status = self._store.status(job)
            is_last = not wait or status.state != "running"
            if not is_last:
                self.server.work_awaited()
            if watcher:
                watcher(status)
            yield status
            if is_last:
                return
            time.sleep(pause)
            pause = min(pause * 1.1, longest)
