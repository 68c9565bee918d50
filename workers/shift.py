"""What a pool child does with a token: claim, solve and commit chunks for a few seconds."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from redis import RedisError

from fcq.solver.outcome import Outcome
from fcq.solver.settings import Settings
from fcq.solver.solving import Solver
from fcq.workers import block, entry
from fcq.workers.errors import FormatError, JobError
from fcq.workers.leases import Chunk, Leases

SHIFT_SECONDS = 5.0  # a Celery task costs some milliseconds, so one task takes several chunks
CHUNK_SECONDS = 1.0  # what a chunk should take
OVERRUN_SECONDS = 2.0  # after this, the rest of a chunk goes back
CHUNK_GROWTH = 8
MOST_BOARDS = {"solutions": 4096, "verdicts": block.MAX_BOARDS}  # a chunk's results are one value in Redis
SPLIT_PARTS = 16
MOST_LOSSES = 3
RENEWALS_A_LEASE = 15
RETRY_SECONDS = 1.0
COMPLAINT_SECONDS = 60

log = logging.getLogger(__name__)


class _Abandoned(Exception):
    """The worker is stopping, or the chunk is no longer ours to solve."""


class Shift:
    def __init__(self, leases: Leases, is_stopping: Callable[[], bool] = lambda: False) -> None:
        self._leases, self._is_stopping = leases, is_stopping
        self._interrupted = False
        self._chunk: Chunk | None = None
        self._renewed = 0.0
        self._solver: tuple[Settings, Solver] | None = None
        self._complained = -float("inf")

    def work(self, seconds: float = SHIFT_SECONDS) -> bool:
        """Solve chunks for about this long, and at least one. Returns whether there may be more."""
        self._interrupted = False
        end = time.monotonic() + seconds
        while not self._must_stop():
            try:
                self._chunk = self._leases.claim()
            except (FormatError, JobError) as error:
                log.warning("Leaving a job to other workers: %s", error)
                continue
            if self._chunk is None:
                self._solver = None  # an idle worker should not hold a search's memory
                return False
            self._renewed = time.monotonic()
            self._persist(self._attempt(self._chunk))
            if time.monotonic() >= end:
                return True
        return False

    def interrupt(self) -> None:
        """End this shift soon. Safe in a signal handler."""
        self._interrupted = True

    def complain(self, message: str) -> None:
        """Log a trouble that lasts, without filling the log."""
        if time.monotonic() - self._complained > COMPLAINT_SECONDS:
            self._complained = time.monotonic()
            log.warning("%s", message)

    def _must_stop(self) -> bool:
        return self._interrupted or self._is_stopping()

    def _attempt(self, chunk: Chunk) -> Callable[[], bool]:
        """Try to solve a chunk. Returns the write that ends its lease."""
        # Any board of a lost chunk may be what killed the worker. Splitting corners it.
        if chunk.losses >= (MOST_LOSSES if len(chunk.span) == 1 else 1):
            return self._blame(chunk, f"{chunk.losses} workers died or went silent while solving this board")
        started = time.monotonic()
        try:
            outcomes = self._solve(chunk, started + OVERRUN_SECONDS)
        except (_Abandoned, RedisError):
            return partial(self._leases.hand_back, chunk)
        except Exception as error:
            log.exception(
                "Solving offsets %d to %d of %s failed", chunk.span[0], chunk.span[-1], chunk.job.name
            )
            self._solver = None
            return self._blame(chunk, f"{type(error).__name__}: {error}")
        fitting = len(outcomes) * CHUNK_SECONDS / max(time.monotonic() - started, 1e-6)
        most = min(len(chunk.span) * CHUNK_GROWTH, MOST_BOARDS[chunk.job.keep])
        return partial(self._leases.commit, chunk, outcomes, max(1, min(int(fitting), most)))

    def _blame(self, chunk: Chunk, error: str) -> Callable[[], bool]:
        if len(chunk.span) > 1:
            return partial(self._leases.split, chunk, SPLIT_PARTS)
        return partial(self._leases.commit, chunk, [Outcome("failed", error=error)])

    def _solve(self, chunk: Chunk, deadline: float) -> list[Outcome]:
        """The outcomes of as much of the chunk as there is time for, from its front."""
        job, span = chunk.job, chunk.span[: MOST_BOARDS[chunk.job.keep]]
        if self._solver is None or self._solver[0] != job.settings:
            self._solver = job.settings, Solver(job.settings, poll=self._poll)
        solver = self._solver[1]
        outcomes: list[Outcome] = []
        for stored in self._leases.store.entries(job, span):
            outcomes.append(solver.solve(entry.unpack(stored, job.settings.rules)[1]))
            if time.monotonic() > deadline:
                return outcomes
        if len(outcomes) < len(job.files_in(span)):
            raise FormatError("the job's boards are missing from Redis")
        for deals in job.deals_in(span):
            solved = solver.solve_deals(deals, pause_after=max(deadline - time.monotonic(), 0))
            outcomes += solved
            if len(solved) < len(deals) or time.monotonic() > deadline:
                break
        return outcomes

    def _poll(self) -> None:
        if self._must_stop():
            raise _Abandoned
        if self._chunk and time.monotonic() - self._renewed > self._leases.seconds / RENEWALS_A_LEASE:
            with suppress(RedisError):  # the search goes on; the commit will tell whether it still counts
                if not self._leases.renew(self._chunk):
                    raise _Abandoned
            self._renewed = time.monotonic()

    def _persist(self, write: Callable[[], bool]) -> None:
        """A search may have taken minutes, so its result waits for Redis to come back."""
        while True:
            try:
                write()
                return
            except RedisError as error:
                if self._must_stop():
                    return
                self.complain(f"Waiting for Redis: {error}")
                time.sleep(RETRY_SECONDS)
