"""The queue as its users see it: submit a job, watch it, read its results."""

import time
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path

from fcq.solver.board import Board
from fcq.solver.errors import BoardError
from fcq.solver.outcome import Verdict
from fcq.solver.packing import pack_board
from fcq.solver.ranges import DealRanges
from fcq.solver.record import Record
from fcq.solver.settings import Settings
from fcq.workers import archive, entry, roster
from fcq.workers.block import Block
from fcq.workers.draft import Draft
from fcq.workers.errors import FormatError
from fcq.workers.job import Job, JobStatus, Keep, check_name, default_keep
from fcq.workers.records import records_of
from fcq.workers.server import Server
from fcq.workers.store import Store

POLL_SECONDS = 0.1
Watcher = Callable[[JobStatus], None]


class Queue:
    """The jobs on one server. `connect` makes one."""

    def __init__(self, server: Server, store: Store) -> None:
        self.server = server
        self._store = store

    def submit(
        self,
        boards: Iterable[tuple[str, Board]] = (),
        deals: str = "",
        *,
        settings: Settings | None = None,
        name: str | None = None,
        keep: Keep | None = None,
    ) -> Job:
        """Queue boards, each with a label for its record's `source`, and then deals such as "1-100,617".

        The job appears whole or not at all. Raises InputError.
        """
        settings = settings or Settings()
        ranges = DealRanges.parse(deals, settings.numbering) if deals else DealRanges()
        if name is not None:
            check_name(name)
        job_id, files = uuid.uuid4().hex, 0
        with Draft(self._store, job_id, name or "") as draft:
            for source, board in boards:
                if board.rules != settings.rules:
                    raise BoardError(f"{source}: the board's rules are not those of the job")
                board.check()
                draft.add_entry(entry.pack(source, pack_board(board)))
                files += 1
            keep = keep or default_keep(files + ranges.total)
            job = draft.publish(
                Job(id=job_id, name="", settings=settings, keep=keep, files=files, deals=ranges)
            )
        self.server.job_added()
        return job

    def job(self, name: str | None = None) -> Job:
        """The job of that name, or else the latest. Raises JobError."""
        return self._store.find(name)

    def jobs(self, on_unreadable: Callable[[FormatError], None] | None = None) -> Iterator[Job]:
        """Every job, oldest first. One from a later release raises FormatError, unless there is a handler."""
        for job_id in self._store.ids():
            try:
                yield self._store.load(job_id)
            except FormatError as error:
                if not on_unreadable:
                    raise
                on_unreadable(error)

    def status(self, job: Job) -> JobStatus:
        return self._store.status(job)

    def worker_count(self) -> int:
        return roster.count(self._store.client)

    def wait(self, job: Job, watcher: Watcher | None = None) -> JobStatus:
        """Return when the job no longer runs. `watcher` is told its status several times a second."""
        (last,) = deque(self._statuses(job, True, watcher), maxlen=1)
        return last

    def results(
        self, job: Job, *, wait: bool = True, only: Sequence[Verdict] = (), watcher: Watcher | None = None
    ) -> Iterator[Record]:
        """The job's records in input order, as they arrive; without `wait`, those that are there now.

        The last status that `watcher` is told counts exactly the boards that were reported.
        """
        offset = 0
        for status in self._statuses(job, wait, watcher):
            more_to_come = wait and status.state == "running"
            spans = [range(offset, status.frontier)] if more_to_come else status.solved_spans(offset)
            for span in spans:
                for block in map(Block.unpack, self._store.blocks(job, span)):
                    yield from records_of(
                        job, block, self._store.entries(job, block.span), block.outcomes(only)
                    )
            offset = max(offset, status.frontier)

    def export(self, job: Job, path: str | PathLike[str]) -> JobStatus:
        """Write the job and its results so far to a file."""
        return archive.export(self._store, job, Path(path))

    def import_job(self, path: str | PathLike[str], name: str | None = None) -> Job:
        """Check an exported file, replay its solutions, and add its job. Raises InputError."""
        if name is not None:
            check_name(name)
        job = archive.import_job(self._store, Path(path), name)
        self.server.job_added()
        return job

    def _statuses(self, job: Job, wait: bool, watcher: Watcher | None) -> Iterator[JobStatus]:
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
            time.sleep(POLL_SECONDS)
