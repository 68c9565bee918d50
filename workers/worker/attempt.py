"""Solving the boards of one chunk, and telling how far that has come."""

import logging
import time
from collections.abc import Iterator, Sequence

from fcq.solver.deals import deal
from fcq.solver.model.outcome import LONG_SECONDS, Outcome
from fcq.solver.solving.solver import Solver
from fcq.workers.errors import FormatError
from fcq.workers.formats import block, records
from fcq.workers.job import LongSearch
from fcq.workers.store.chunk import Chunk
from fcq.workers.store.leases import Leases

MOST_BOARDS = {"solutions": 4096, "verdicts": block.MAX_BOARDS}  # a chunk's results are one value in Redis
SPLIT_PARTS = 16

log = logging.getLogger(__name__)


class AbandonedError(Exception):
    """The worker is stopping, or the chunk is no longer ours to solve."""


class Attempt:
    """`chunk` is what is still held: in a long search it is narrowed to that one board."""

    def __init__(self, chunk: Chunk, leases: Leases) -> None:
        self.chunk, self._leases = chunk, leases
        self.started = self.renewed = time.monotonic()
        self.is_lost = False
        self.search: LongSearch | None = None  # as it was when last looked at
        self._offsets = chunk.offsets[: MOST_BOARDS[chunk.job.keep]]
        self._outcomes: list[Outcome] = []
        self._committed = 0  # of those
        self._solver: Solver | None = None
        self._source = ""
        self._deadline = 0.0

    @property
    def outcomes(self) -> list[Outcome]:
        """Those from the front of `chunk`."""
        batch = self._solver and self._solver.batch
        return (self._outcomes + (batch.outcomes if batch else []))[self._committed :]

    def solve(self, solver: Solver, seconds: float) -> None:
        """As much of the chunk as there is time for, from its front."""
        job, outcomes = self.chunk.job, self._outcomes
        self._solver, self._deadline = solver, self.started + seconds
        for span in _spans(self._offsets):
            expected, loss = len(outcomes) + len(job.files_in(span)), self.chunk.loss_at(span.start)
            for stored in self._leases.store.stored_boards(job, span):
                self._source, board = records.unpack_stored_board(stored, job.settings.rules)
                outcomes.append(solver.certify(board, loss) if loss else solver.solve(board))
                if time.monotonic() > self._deadline:
                    return
            if len(outcomes) < expected:
                if not self._leases.renew(self.chunk):  # the job was deleted
                    raise AbandonedError
                raise FormatError("the job's boards are missing from Redis")
            if deals := job.deals_in(span):
                if loss:
                    solved = [
                        solver.certify(deal(deals[0], job.settings.rules, job.settings.numbering), loss)
                    ]
                else:
                    solved = solver.solve_deals(deals, pause_after=max(self._deadline - time.monotonic(), 0))
                outcomes += solved
                if len(solved) < len(deals) or time.monotonic() > self._deadline:
                    return

    def _name_of(self, index: int) -> str:
        """For the log and the status, by the place of an outcome in `outcomes`."""
        job, offset = self.chunk.job, self._offsets[self._committed + index]
        if offset >= job.files:
            return f"deal {job.deal_at(offset)}"
        is_in_hand = self._committed + index == len(self._outcomes)
        return self._source if is_in_hand else f"board {offset + 1}"

    def look(self) -> LongSearch | None:
        """The running search, if it is a long one. The attempt then ends with it."""
        progress = self._solver and self._solver.progress()
        if not self._solver or not progress or progress.seconds < LONG_SECONDS:
            return None
        self._deadline = 0
        if self._solver.batch:
            self._solver.batch.seconds = 0
        self.search = LongSearch(
            self.search.board if self.search else self._name_of(len(self.outcomes)), progress
        )
        return self.search

    def narrow(self, search: LongSearch) -> None:
        """Store what is solved, and hand back the boards that wait behind the search. Raises RedisError."""
        if len(self.chunk.offsets) == 1:
            return
        outcomes, began = self.outcomes, time.monotonic() - search.progress.seconds
        change, kept = self.chunk.narrowed(outcomes, max(began - self.started, 0), SPLIT_PARTS)
        if self._leases.commit(self.chunk, change):
            self._log_failures()
            self.chunk, self._committed, self.started = kept, len(outcomes), began
        else:
            self.is_lost = True

    def log_end(self) -> None:
        self._log_failures()
        if self.search and (outcomes := self.outcomes):
            last = outcomes[-1]
            figures = f"{last.seconds or 0:.1f} s and {last.states or 0:,} states"
            log.info(
                "Job %s: %r is %s after %s", self.chunk.job.name, self.search.board, last.verdict, figures
            )

    def _log_failures(self) -> None:
        for index, outcome in enumerate(self.outcomes):
            if outcome.verdict == "failed":
                log.error("Job %s: %r failed: %r", self.chunk.job.name, self._name_of(index), outcome.error)


def _spans(offsets: Sequence[int]) -> Iterator[range]:
    if isinstance(offsets, range):
        yield offsets
    else:
        yield from (range(offset, offset + 1) for offset in offsets)
