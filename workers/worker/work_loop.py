"""What a pool child does with a token: claim, solve and commit chunks for a few seconds."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from redis import RedisError

from fcq.solver.model.outcome import Outcome
from fcq.solver.model.settings import Settings
from fcq.solver.solving.solver import Solver
from fcq.workers.errors import FormatError
from fcq.workers.formats import block, stored_board
from fcq.workers.jobs.job import Job
from fcq.workers.store.chunk import Change, Chunk
from fcq.workers.store.leases import Leases
from fcq.workers.worker.capacity import usable_memory
from fcq.workers.worker.memory import CrowdedError, PoolMemory
from fcq.workers.worker.outage import LONGEST_PAUSE_SECONDS, Outage

TASK_SECONDS = 20.0  # a core is idle for some milliseconds between Celery tasks, so each takes many chunks
CHUNK_SECONDS = 1.0  # what a chunk should take
OVERRUN = 2  # after so many times that, the rest of a chunk goes back
CHUNK_GROWTH = 8
MOST_BOARDS = {"solutions": 4096, "verdicts": block.MAX_BOARDS}  # a chunk's results are one value in Redis
SPLIT_PARTS = 16
MOST_EXPIRIES = 3
REST_SECONDS = 0.1

log = logging.getLogger(__name__)


class _Abandoned(Exception):
    """The worker is stopping, or the chunk is no longer ours to solve."""


class WorkLoop:
    """A pool child has one for life. Each token is a call of `work`."""

    def __init__(
        self,
        leases: Leases,
        pool_memory: PoolMemory | None = None,
        is_stopping: Callable[[], bool] = lambda: False,
    ) -> None:
        self._leases, self._is_stopping = leases, is_stopping
        self._pool_memory = pool_memory or PoolMemory(usable_memory(), [0])
        self._chunk_seconds = min(CHUNK_SECONDS, leases.seconds / 8)  # also the time between renewals
        self._interrupted = False
        self._chunk: Chunk | None = None
        self._renewed = 0.0
        self._solver: tuple[Settings, Solver] | None = None
        # After an outage, a lease that ran out is safe for a third of its length.
        self._outage = Outage(leases.store.client, min(leases.seconds / 4, LONGEST_PAUSE_SECONDS))

    def work(self, seconds: float = TASK_SECONDS) -> bool:
        """Solve chunks for about this long, and at least one. Returns whether there may be more."""
        self._interrupted = False
        end = time.monotonic() + seconds
        while not self._must_stop():
            if not self._pool_memory.has_room():
                time.sleep(REST_SECONDS)
                continue
            self._chunk = self._leases.claim()
            if self._chunk is None:
                self._solver = None  # an idle worker should not hold a search's memory,
                self._leases.disconnect()  # nor stay with a server that has been demoted and has no work
                return False
            self._renewed = time.monotonic()
            change = self._attempt(self._chunk)
            if self._pool_memory.release():
                self._solver = None  # or it would keep its tables, which no longer count against the pool
            self._commit(self._chunk, change)
            if time.monotonic() >= end:
                return True
        return False

    def interrupt(self) -> None:
        """End this call of `work` soon. Safe in a signal handler."""
        self._interrupted = True

    def back_off(self, error: Exception) -> None:
        """Pause after Redis has failed, for longer each time."""
        self._outage.failed(error)
        self._outage.pause(self._must_stop)

    def _must_stop(self) -> bool:
        return self._interrupted or self._is_stopping()

    def _attempt(self, chunk: Chunk) -> Change:
        # When a lease expired, any of its boards may have killed the worker. Splitting finds which.
        if chunk.expiries >= (MOST_EXPIRIES if len(chunk.offsets) == 1 else 1):
            return _split_or_fail(
                chunk, f"{chunk.expiries} workers died or went silent while solving this board"
            )
        started = time.monotonic()
        try:
            outcomes = self._solve(chunk, started + OVERRUN * self._chunk_seconds)
        except (_Abandoned, CrowdedError, RedisError):
            self._solver = None
            return chunk.handed_back()
        except Exception as error:
            log.exception(
                "Boards %d to %d of %s failed", chunk.span.start + 1, chunk.span.stop, chunk.job.name
            )
            self._solver = None
            return _split_or_fail(chunk, f"{type(error).__name__}: {error}")
        seconds = max(time.monotonic() - started, 1e-6)
        fitting = int(len(outcomes) * self._chunk_seconds / seconds)
        most = min(len(chunk.span) * CHUNK_GROWTH, MOST_BOARDS[chunk.job.keep])
        return chunk.solved(outcomes, seconds, max(1, min(fitting, most)))

    def _solve(self, chunk: Chunk, deadline: float) -> list[Outcome]:
        """The outcomes of as much of the chunk as there is time for, from its front."""
        job, solver = chunk.job, self._solver_for(chunk.job)
        outcomes: list[Outcome] = []
        for span in _spans(chunk.offsets[: MOST_BOARDS[job.keep]]):
            expected = len(outcomes) + len(job.files_in(span))
            for stored in self._leases.store.stored_boards(job, span):
                outcomes.append(solver.solve(stored_board.unpack(stored, job.settings.rules)[1]))
                if time.monotonic() > deadline:
                    return outcomes
            if len(outcomes) < expected:
                if not self._leases.renew(chunk):  # the job was deleted
                    raise _Abandoned
                raise FormatError("the job's boards are missing from Redis")
            for deals in job.deals_in(span):
                solved = solver.solve_deals(deals, pause_after=max(deadline - time.monotonic(), 0))
                outcomes += solved
                if len(solved) < len(deals) or time.monotonic() > deadline:
                    return outcomes
        return outcomes

    def _solver_for(self, job: Job) -> Solver:
        if self._solver is None or self._solver[0] != job.settings:
            self._solver = job.settings, Solver(_within(job.settings, self._pool_memory.total), self._poll)
        return self._solver[1]

    def _poll(self) -> None:
        if self._must_stop():
            raise _Abandoned
        self._pool_memory.report()
        if self._chunk and time.monotonic() - self._renewed > self._chunk_seconds:
            try:
                if self._outage.is_try_due and not self._leases.renew(self._chunk):
                    raise _Abandoned
            except RedisError as error:  # the search goes on; the commit will tell whether it still counts
                self._outage.failed(error)
            self._renewed = time.monotonic()

    def _commit(self, chunk: Chunk, change: Change) -> None:
        """A search may have taken minutes, so its result waits for Redis to come back."""
        while True:
            try:
                self._leases.commit(chunk, change)
                self._outage.ended()
                return
            except RedisError as error:
                if self._must_stop():
                    return
                self.back_off(error)


def _within(settings: Settings, memory: int) -> Settings:
    limits = replace(settings.limits, max_memory=min(settings.limits.max_memory, memory))
    if settings.certify:
        settings = replace(settings, certify_memory=min(settings.certify_memory, memory))
    return replace(settings, limits=limits)


def _split_or_fail(chunk: Chunk, error: str) -> Change:
    if len(chunk.offsets) > 1:
        return chunk.split(SPLIT_PARTS)
    return chunk.solved([Outcome("failed", error=error)])


def _spans(offsets: Sequence[int]) -> Iterator[range]:
    if isinstance(offsets, range):
        yield offsets
    else:
        yield from (range(offset, offset + 1) for offset in offsets)
