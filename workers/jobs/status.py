"""How far a job has come."""

from collections.abc import Iterator
from dataclasses import dataclass

from fcq.solver.results.summary import Summary
from fcq.workers.jobs.job import Job, State
from fcq.workers.jobs.work import LongSearch, Work


@dataclass(frozen=True, kw_only=True)
class JobStatus:
    """A job at one instant. Times are seconds since 1970, by the server's clock.

    The first six fields and `seconds_left` are public. In `summary`, boards that await a retry are pending.
    """

    job: Job
    state: State
    summary: Summary
    submitted: float
    finished: float | None
    rate: float | None  # boards a second over the last minute or so, while workers are at the job

    counters: dict[str, int]  # of the stored records, those that await a retry included
    hardest: dict[int, int]  # offset -> states, costliest first
    seconds_a_board: float | None  # of one core, in this pass
    added: float  # to this server, by submit or import
    format: int  # that it is stored in
    revision: int  # grows with every change
    retries: int  # times that it was started again after it had ended, on this server
    is_retrying: bool
    cursor: int  # no board from here on has been claimed in this pass
    unsolved: tuple[range, ...]  # the chunks before the cursor that this pass has yet to finish, in order
    in_hand: tuple[Work, ...]  # those of them that a worker holds

    @property
    def seconds_left(self) -> float | None:
        return self.summary.pending / self.rate if self.rate else None

    @property
    def unconfirmed(self) -> int:
        """The losses that the checker was to confirm, and has not."""
        lacking = self.counters.get("unsolvable", 0) - self.counters.get("certified", 0)
        return lacking if self.job.settings.certify else 0

    @property
    def long_searches(self) -> list[LongSearch]:
        """The longest first."""
        found = [work.search for work in self.in_hand if work.search]
        return sorted(found, key=lambda search: -search.progress.seconds)

    @property
    def frontier(self) -> int:
        """This pass will change nothing before this offset."""
        return self.unsolved[0].start if self.unsolved else self.cursor

    def spans(self, start: int = 0) -> Iterator[tuple[range, bool]]:
        """The offsets from `start` on that may have records, and whether this pass has finished with them."""
        for gap in (*self.unsolved, range(self.cursor, self.job.total)):
            if start < gap.start:
                yield range(start, gap.start), True
            if self.is_retrying and start < gap.stop:
                yield range(max(start, gap.start), gap.stop), False
            start = max(start, gap.stop)
