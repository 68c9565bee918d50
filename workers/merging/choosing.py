"""Choosing the best record of each board from the spooled runs, and adding up those that were chosen."""

import heapq
from array import array
from collections import Counter
from collections.abc import Callable, Iterator

from fcq.solver.model.outcome import REFUTED, VERDICTS, Outcome
from fcq.solver.results.summary import Summary
from fcq.workers.errors import ContradictionError
from fcq.workers.formats.block import MAX_BOARDS, SETTLED, Block
from fcq.workers.job import HARDEST_STORED
from fcq.workers.merging.spool import Run, Spool

MOST_DETAILS = 4096  # that wait in memory once they are final
BLOCK_BYTES = 1 << 20  # about, of a block's moves and errors
# The counters that a bare board adds to unseen, by the flag that says that they are unknown.
_UNSEEN = {"unknown_costs": ("states", "microseconds", "time:"), "unknown_lengths": ("moves", "length:")}


def merit(outcome: Outcome) -> tuple[int, ...]:
    """Of two records of one board, the one with more is kept."""
    is_settled, optimality, cells = outcome.verdict in SETTLED, outcome.optimality, outcome.fewest_cells
    return (
        is_settled,
        outcome.error == REFUTED,  # which must not go unseen
        outcome.verdict == "undecided",
        bool(outcome.certified),
        bool(optimality and optimality.optimal),
        bool(cells and cells.fewest_cells is not None),
        -(outcome.cells or 0),
        outcome.states is not None,
        -(outcome.length or 0),
        outcome.proof is not None,
        0 if is_settled else outcome.states or 0,
    )


class Chooser:
    """It holds the best so far for a stretch of boards, from `_start` on, and lets go of what is final."""

    def __init__(self, spool: Spool) -> None:
        self._spool, self._origins = spool, list(spool.origins)
        self._start, self._codes, self._from = 0, bytearray(), array("I")  # each board's verdict and origin
        self._details: dict[int, Outcome] = {}
        self._passed_over = [Counter[str]() for _ in spool.sources]  # bare boards, by verdict
        self._chosen, self._verdicts = Summary(), Counter[str]()
        self._hardest: dict[bool, list[tuple[int, int]]] = {True: [], False: []}  # by whether it is settled

    @property
    def done(self) -> int:
        return self._verdicts.total()

    def blocks(self, advance: Callable[[int], None]) -> Iterator[Block]:
        """Raises ContradictionError."""
        for run in self._spool.runs():
            final, held = run.start - self._start, len(self._codes)
            if final > held or final >= MAX_BOARDS or min(final, len(self._details)) >= MOST_DETAILS:
                yield from self._let_go(min(final, held))
                self._start = run.start
            self._add(run)
            advance(len(run.codes))
        yield from self._let_go(len(self._codes))

    def counters(self) -> dict[str, int]:
        """A job knows what its bare boards cost together. That serves if all of them are chosen, or none."""
        counters = Counter(self._chosen.to_counters() | dict.fromkeys(VERDICTS, 0) | self._verdicts)
        for source, passed_over in zip(self._spool.sources, self._passed_over, strict=True):
            for flag, names in _UNSEEN.items():
                verdicts = SETTLED if flag == "unknown_costs" else ("solved",)
                bare, dropped = (sum(each[name] for name in verdicts) for each in (source.bare, passed_over))
                if dropped < bare:
                    counters[flag] += bare - dropped if dropped else source.bare_counters[flag]
                    unseen = () if dropped else source.bare_counters.items()
                    counters.update({name: count for name, count in unseen if name.startswith(names)})
        return dict(+counters)

    def hardest(self) -> dict[int, int]:
        return {offset: -score for worst in self._hardest.values() for score, offset in worst}

    def _add(self, run: Run) -> None:
        at = run.start - self._start
        shared = min(len(self._codes) - at, len(run.codes))
        ours, theirs = self._codes[at : at + shared], run.codes[:shared]
        doubtful = {offset for offset in run.details if offset < run.start + shared}
        if ours != theirs:
            doubtful.update(run.start + index for index in range(shared) if ours[index] != theirs[index])
        passed_over = self._passed_over[self._origins[run.origin][0]]
        passed_over.update({verdict: theirs.count(VERDICTS.index(verdict)) for verdict in SETTLED if shared})
        for offset in sorted(doubtful):
            passed_over[VERDICTS[theirs[offset - run.start]]] -= 1  # it gets a hearing of its own
            self._choose(offset, run)
        if shared < len(run.codes):
            self._codes += run.codes[shared:]
            self._from += array("I", [run.origin]) * (len(run.codes) - shared)
            self._details |= {at: each for at, each in run.details.items() if at >= run.start + shared}
            for offset in (offset for offset in run.retried if offset >= run.start + shared):
                self._from[offset - self._start] = run.retried[offset]
            if run.stored:
                self._spool.keep_board(run.start, run.stored)

    def _choose(self, offset: int, run: Run) -> None:
        at, code = offset - self._start, run.codes[offset - run.start]
        held = self._details.get(offset) or Outcome(VERDICTS[self._codes[at]])
        offered = run.details.get(offset) or Outcome(VERDICTS[code])
        origins = [self._from[at], run.retried.get(offset, run.origin)]
        sources = [self._origins[origin][0] for origin in origins]
        for won, lost, (winner, loser) in ((held, offered, sources), (offered, held, sources[::-1])):
            if lost.verdict == "unsolvable" and (won.verdict == "solved" or won.error == REFUTED):
                names = [self._spool.sources[source].job.name for source in (winner, loser)]
                found = "solved" if won.verdict == "solved" else "won by the checker"
                board = self._spool.name_of(offset)
                raise ContradictionError(
                    f"{board} is {found} in job {names[0]}, but unsolvable in job {names[1]}"
                )
        is_better = merit(offered) > merit(held)
        dropped, source = (held, sources[0]) if is_better else (offered, sources[1])
        self._passed_over[source][dropped.verdict] += dropped.states is None
        if is_better:
            self._codes[at], self._from[at] = code, origins[1]
            self._details.pop(offset, None)
            self._details |= {offset: offered} if offset in run.details else {}
            if run.stored:
                self._spool.keep_board(offset, run.stored)

    def _let_go(self, size: int) -> Iterator[Block]:
        """The blocks of so many boards from the front."""
        start, end, weight = self._start, self._start + size, 0
        details: dict[int, Outcome] = {}
        for offset in [*sorted(offset for offset in self._details if offset < end), end]:
            while start < offset and (offset - start >= MAX_BOARDS or weight > BLOCK_BYTES or offset == end):
                block = self._block(range(start, min(offset, start + MAX_BOARDS)), details)
                start, details, weight = block.span.stop, {}, 0
                yield block
            if offset < end:
                outcome = details[offset] = self._details.pop(offset)
                weight += 100 + len(outcome.packed_moves or b"") + 2 * len(outcome.error or "")
        del self._codes[:size], self._from[:size]

    def _block(self, span: range, details: dict[int, Outcome]) -> Block:
        part = slice(span.start - self._start, span.stop - self._start)
        versions = [version for _, version in self._origins]
        first = versions[self._from[part.start]]
        origins = zip(span, self._from[part], strict=True) if len(set(versions)) > 1 else ()
        others = {offset: versions[origin] for offset, origin in origins if versions[origin] != first}
        block = Block(span, bytes(self._codes[part]), details, first, others)
        self._chosen.add(list(details.values()))
        self._verdicts.update({verdict: block.count(verdict) for verdict in VERDICTS})
        costs = {offset: states for offset, states in self._spool.hardest.items() if offset in span}
        costs |= {offset: each.states for offset, each in details.items() if each.states is not None}
        for is_settled, worst in self._hardest.items():
            alike = (at for at in costs if costs[at] and (block.outcome(at).verdict in SETTLED) == is_settled)
            worst[:] = heapq.nsmallest(HARDEST_STORED, [*worst, *((-costs[at], at) for at in alike)])
        return block
