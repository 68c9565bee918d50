"""A leased part of a job, and what ending its lease changes."""

import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from fcq.solver.model.outcome import Outcome, Verdict
from fcq.solver.results.summary import Summary
from fcq.workers.formats.block import SETTLED, UNSETTLED, Block, Thrift
from fcq.workers.job import HARDEST_STORED, Job
from fcq.workers.store.keys import narrowed_lease


@dataclass
class Change:
    """What `commit.lua` writes."""

    waiting: list[range]
    expiries: int = 0  # of each waiting span
    blocks: list[Block] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    tallies: dict[str, int] = field(default_factory=dict)
    hardest: dict[int, int] = field(default_factory=dict)
    hardest_unsettled: dict[int, int] = field(default_factory=dict)
    next_size: int | None = None
    kept: bytes | None = None  # a lease that takes the place of the one that ends
    is_large: bool = False  # whether the job has shown that it is not a small one


@dataclass(frozen=True)
class Chunk:
    """Consecutive boards of a job, leased to one worker. `expiries` counts leases on them that ran out.

    In a retry a chunk is exactly one block, `earlier`. Cutting the chunk cuts the block too, so that no two
    workers ever rewrite the same one.
    """

    job: Job
    span: range
    expiries: int
    lease: bytes
    earlier: Block | None = None
    rare: tuple[Verdict, ...] = ()  # those of which fewer than the job's `first_kept` may lie before it

    @cached_property
    def offsets(self) -> Sequence[int]:
        """The boards to solve."""
        return self.earlier.open_offsets(self.job.retried_verdicts) if self.earlier else self.span

    def loss_at(self, offset: int) -> Outcome | None:
        """A retry only checks a loss. Under its new limits, a second search might not find it."""
        earlier = self.earlier and self.earlier.outcome(offset)
        return earlier if earlier and earlier.verdict == "unsolvable" else None

    def handed_back(self) -> Change:
        return Change([self.span], self.expiries)

    def split(self, parts: int) -> Change:
        """Back in parts, each with no expiries."""
        spans = self._cut(self.span.start, self.offsets, parts)
        return Change(spans, blocks=list(map(self.earlier.part, spans)) if self.earlier else [])

    def solved(self, outcomes: Sequence[Outcome], seconds: float = 0, next_size: int | None = None) -> Change:
        """The front has these outcomes. The rest goes back in halves, to spread a slow chunk about."""
        done, rest = self.offsets[: len(outcomes)], self.offsets[len(outcomes) :]
        change = Change(
            self._cut(rest[0], rest, 2) if rest else [],
            counts=self._counters(outcomes),
            tallies={"worked": len(outcomes), "spent": round(seconds * 1e6)},
            hardest=_costliest(done, outcomes, SETTLED),
            hardest_unsettled=_costliest(done, outcomes, UNSETTLED),
            next_size=next_size,
        )
        job = self.job
        thrift = Thrift(job.costly_states, self.rare, job.first_kept) if job.keep == "verdicts" else None
        if not self.earlier:
            change.blocks = [Block.of(self.span.start, outcomes, thrift)]
            return change
        front = self.earlier.part(range(self.span.start, rest[0] if rest else self.span.stop))
        retried = front.retried(dict(zip(done, outcomes, strict=True)), thrift)
        change.blocks = [retried]
        change.blocks += map(self.earlier.part, change.waiting)
        replaced = self._counters(list(map(front.outcome, done)))
        change.counts.subtract(replaced)
        change.tallies |= {f"retry_{verdict}": -replaced[verdict] for verdict in self.job.retried_verdicts}
        return change

    def narrowed(self, outcomes: Sequence[Outcome], seconds: float, parts: int) -> tuple[Change, "Chunk"]:
        """Keep only the board that follows these outcomes. Those behind it go back in parts."""
        offsets, index = self.offsets, len(outcomes)
        start = offsets[index] if index else self.span.start
        stop = offsets[index + 1] if index + 1 < len(offsets) else self.span.stop
        kept = replace(self._part(start, stop), lease=narrowed_lease(self.lease, range(start, stop)))
        change = self._part(self.span.start, start).solved(outcomes, seconds) if outcomes else Change([])
        change.kept, change.next_size = kept.lease, max(index, 1)
        change.blocks += [kept.earlier] if kept.earlier else []
        if stop < self.span.stop:
            behind = self._part(stop, self.span.stop).split(parts)
            change.waiting += behind.waiting
            change.blocks += behind.blocks
        return change, kept

    def _part(self, start: int, stop: int) -> "Chunk":
        span = range(start, stop)
        return replace(self, span=span, earlier=self.earlier and self.earlier.part(span))

    def _counters(self, outcomes: Sequence[Outcome]) -> Counter[str]:
        summary = Summary()
        summary.add(outcomes)
        return Counter(summary.to_counters())

    def _cut(self, start: int, offsets: Sequence[int], parts: int) -> list[range]:
        size = -(-len(offsets) // parts)
        return [range(*ends) for ends in pairwise([start, *offsets[size::size], self.span.stop])]


def _costliest(
    offsets: Sequence[int], outcomes: Sequence[Outcome], among: Sequence[Verdict]
) -> dict[int, int]:
    states = [each.states or 0 if each.verdict in among else 0 for each in outcomes]
    costliest = (
        heapq.nlargest(HARDEST_STORED, range(len(states)), key=states.__getitem__) if any(states) else []
    )
    return {offsets[index]: states[index] for index in costliest if states[index]}
