"""What a pool child does with a token: claim, solve and commit chunks for a few seconds.

In a long search it also serves small jobs, in interludes. The search waits meanwhile, in its call of `poll`.
"""

import logging
import time
from collections.abc import Callable
from dataclasses import replace

from redis import RedisError

from fcq.solver.machine import CrowdedError, PoolMemory, usable_memory
from fcq.solver.model.outcome import Outcome
from fcq.solver.model.settings import Settings
from fcq.solver.solving.solver import Solver
from fcq.workers.job import Job
from fcq.workers.store.chunk import Change, Chunk
from fcq.workers.store.leases import Leases
from fcq.workers.worker.attempt import MOST_BOARDS, SPLIT_PARTS, AbandonedError, Attempt
from fcq.workers.worker.outage import LONGEST_PAUSE_SECONDS, Outage

TASK_SECONDS = 20.0  # a core is idle for some milliseconds between Celery tasks, so each takes many chunks
CHUNK_SECONDS = 1.0  # what a chunk should take
OVERRUN = 2  # after so many times that, the rest of a chunk goes back
RETRY_SHARE = 0.5  # the same for a block that is retried, whose cost nobody has guessed
CHUNK_GROWTH = 8
MOST_EXPIRIES = 3
REST_SECONDS = 0.1
LOOK_SECONDS = 0.3  # between a long search's looks for a small job
INTERLUDE_SECONDS = 2.0  # for one chunk; a job that needs more is not small

log = logging.getLogger(__name__)


class _NotSmallError(Exception):
    """An interlude has gone on for too long."""


class WorkLoop:
    """A pool child has one for life. Each token is a call of `work`."""

    def __init__(
        self,
        leases: Leases,
        pool_memory: PoolMemory | None = None,
        is_stopping: Callable[[], bool] = lambda: False,
        is_draining: Callable[[], bool] = lambda: False,
    ) -> None:
        self._leases, self._is_stopping, self._is_draining = leases, is_stopping, is_draining
        self._pool_memory = pool_memory or PoolMemory(usable_memory(), [0])
        self._chunk_seconds = min(CHUNK_SECONDS, leases.seconds / 8)  # also the time between renewals
        self._interrupted = False
        self._attempts: list[Attempt] = []  # the second is that of an interlude
        self._solvers: dict[int, tuple[Settings, Solver]] = {}  # by the place of their attempt
        self._passes_begun: set[tuple[str, int]] = set()
        self._looked = 0.0
        # After an outage, a lease that ran out is safe for a third of its length.
        self._outage = Outage(leases.store.client, min(leases.seconds / 4, LONGEST_PAUSE_SECONDS))

    def work(self, seconds: float = TASK_SECONDS) -> bool:
        """Solve chunks for about this long, and at least one. Returns whether there may be more."""
        self._interrupted = False
        end = time.monotonic() + seconds
        while not self._must_stop() and not self._is_draining():
            if not self._pool_memory.has_room():
                time.sleep(REST_SECONDS)
                continue
            if (chunk := self._leases.claim()) is None:
                self._solvers.clear()  # an idle worker should not hold a search's memory,
                self._leases.disconnect()  # nor stay with a server that has been demoted and has no work
                return False
            chunk, change = self._attempt(chunk)
            if self._pool_memory.release():
                self._solvers.clear()  # their tables no longer count against the pool
            self._commit(chunk, change)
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

    def _attempt(self, chunk: Chunk) -> tuple[Chunk, Change]:
        """What is still held of the chunk, and how to end its lease."""
        job = chunk.job
        if (job.id, len(job.earlier_limits)) not in self._passes_begun:
            self._passes_begun.add((job.id, len(job.earlier_limits)))
            log.info("Job %s: starting on it", job.name)
        # When a lease expired, any of its boards may have killed the worker. Splitting finds which.
        if chunk.expiries >= (MOST_EXPIRIES if len(chunk.offsets) == 1 else 1):
            error = f"{chunk.expiries} workers died or went silent while solving this board"
            return chunk, _split_or_fail(chunk, error)
        self._attempts.append(attempt := Attempt(chunk, self._leases))
        try:
            change = self._solve(attempt)
        finally:
            self._attempts.pop()
        return attempt.chunk, change

    def _solve(self, attempt: Attempt) -> Change:
        place, job = len(self._attempts) - 1, attempt.chunk.job
        try:
            share = RETRY_SHARE if attempt.chunk.earlier else OVERRUN
            attempt.solve(self._solver_for(job, place), share * self._chunk_seconds)
        except Exception as error:
            self._solvers.pop(place, None)
            if isinstance(error, AbandonedError | CrowdedError | RedisError | _NotSmallError):
                return replace(attempt.chunk.handed_back(), is_large=isinstance(error, _NotSmallError))
            span = attempt.chunk.span
            log.exception("Boards %d to %d of %s failed", span.start + 1, span.stop, job.name)
            return _split_or_fail(attempt.chunk, f"{type(error).__name__}: {error}")
        attempt.log_end()
        outcomes, seconds = attempt.outcomes, max(time.monotonic() - attempt.started, 1e-6)
        fitting = int(len(outcomes) * self._chunk_seconds / seconds)
        most = min(len(attempt.chunk.span) * CHUNK_GROWTH, MOST_BOARDS[job.keep])
        return attempt.chunk.solved(outcomes, seconds, max(1, min(fitting, most)))

    def _solver_for(self, job: Job, place: int) -> Solver:
        if place not in self._solvers or self._solvers[place][0] != job.settings:
            self._solvers[place] = (
                job.settings,
                Solver(_within(job.settings, self._pool_memory.total), self._poll),
            )
        return self._solvers[place][1]

    def _poll(self) -> None:
        attempt, is_interlude = self._attempts[-1], len(self._attempts) > 1
        if self._must_stop():
            raise AbandonedError
        if is_interlude and time.monotonic() - attempt.started > INTERLUDE_SECONDS:
            raise _NotSmallError
        if not is_interlude:
            self._pool_memory.report()
        try:
            if not is_interlude:
                self._tend_long_search(attempt)
            self._renew_leases()
        except RedisError as error:  # the search goes on; the commit will tell whether it still counts
            self._outage.failed(error)
        if attempt.is_lost:
            raise AbandonedError

    def _tend_long_search(self, attempt: Attempt) -> None:
        is_new = attempt.search is None
        if not (search := attempt.look()):
            return
        if is_new:
            log.info("Job %s: %r is a long search", attempt.chunk.job.name, search.board)
            attempt.renewed = 0  # so that it shows at once
        if not self._outage.is_try_due:
            return
        attempt.narrow(search)
        self._renew_leases()
        if time.monotonic() - self._looked > LOOK_SECONDS:
            self._serve_small_jobs(attempt)

    def _serve_small_jobs(self, waiting: Attempt) -> None:
        began = time.monotonic()
        try:
            while not (self._must_stop() or self._is_draining() or waiting.is_lost):
                if (chunk := self._leases.claim(is_interlude=True)) is None:
                    break
                self._commit(*self._attempt(chunk))
                self._renew_leases()
        finally:
            self._solvers.pop(1, None)
            self._looked = time.monotonic()
            waiting.started += self._looked - began

    def _renew_leases(self) -> None:
        for attempt in self._attempts:
            if time.monotonic() - attempt.renewed > self._chunk_seconds and self._outage.is_try_due:
                attempt.renewed = time.monotonic()
                attempt.is_lost |= not self._leases.renew(attempt.chunk, attempt.search)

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
    if not chunk.offsets:
        return chunk.solved([])
    if loss := chunk.loss_at(chunk.offsets[0]):  # its verdict stands
        log.error("Job %s: board %d could not be checked: %r", chunk.job.name, chunk.offsets[0] + 1, error)
        return chunk.solved([loss._replace(certified=False)])
    log.error("Job %s: board %d failed: %r", chunk.job.name, chunk.offsets[0] + 1, error)
    return chunk.solved([Outcome("failed", error=error)])
