"""The boards on which two jobs' verdicts differ."""

import zlib
from collections.abc import Iterator
from hashlib import blake2b
from typing import NamedTuple

from fcq.solver.model.board import Board
from fcq.solver.model.outcome import VERDICTS, Verdict
from fcq.solver.model.ranges import LAST_SHARED_DEAL
from fcq.workers.formats import records
from fcq.workers.formats.block import SETTLED, Block
from fcq.workers.job import Job
from fcq.workers.store.reading import Store

SHORT_RUN = 64  # verdicts that are not worth compressing


class Difference(NamedTuple):
    source: str | None
    deal: int | None
    first: Verdict
    second: Verdict
    is_contradiction: bool


class _Run(NamedTuple):
    """Deals that follow on, with a byte for each verdict."""

    start: int
    stop: int
    stored: bytes

    def codes(self, start: int, stop: int) -> bytes:
        codes = zlib.decompress(self.stored) if self.stop - self.start > SHORT_RUN else self.stored
        return codes[start - self.start : stop - self.start]


class Comparison:
    """Boards from files are matched by their cards, and deals by their numbers. Pending ones are left out."""

    def __init__(self, store: Store, first: Job, second: Job) -> None:
        self._store, self._jobs = store, (first, second)
        self.in_common = 0  # boards that both have a verdict for, once `differences` has run
        one, other = first.settings, second.settings
        self._has_same_play = (one.fewest_cells, one.rules.to_json()) == (
            other.fewest_cells,
            other.rules.to_json(),
        )
        self._has_same_deals = one.rules.deal == other.rules.deal
        self.has_same_rules = self._has_same_play and (self._has_same_deals or not first.deals.total)

    def differences(self) -> Iterator[Difference]:
        """Those of files, in the first job's order, and then those of deals, from the lowest."""
        self.in_common = 0
        theirs = {key: verdict for _, key, verdict in self._files(self._jobs[1])}
        for source, key, verdict in self._files(self._jobs[0]) if theirs else ():
            self.in_common += key in theirs
            if (other := theirs.get(key, verdict)) != verdict:
                yield Difference(source, None, verdict, other, self._has_same_play and _clash(verdict, other))
        is_same = self._has_same_play and self._has_same_deals
        for start, ours, others in self._shared_deals():
            self.in_common += len(ours)
            for deal, codes in enumerate(zip(ours, others, strict=True) if ours != others else (), start):
                if codes[0] != codes[1]:
                    verdict, other = VERDICTS[codes[0]], VERDICTS[codes[1]]
                    yield Difference(None, deal, verdict, other, is_same and _clash(verdict, other))

    def _shared_deals(self) -> Iterator[tuple[int, bytes, bytes]]:
        numberings = {job.settings.numbering for job in self._jobs}
        if len(numberings) > 1 and "random" in numberings:
            return
        end = LAST_SHARED_DEAL + 1 if len(numberings) > 1 else 10**20
        ours, theirs = (iter(sorted(self._runs(job))) for job in self._jobs)
        one, other, done = next(ours, None), next(theirs, None), 0
        while one and other:
            start, stop = max(one.start, other.start, done), min(one.stop, other.stop, end)
            if start < stop:
                yield start, one.codes(start, stop), other.codes(start, stop)
                done = stop  # a deal may be listed twice
            if one.stop < other.stop:
                one = next(ours, None)
            else:
                other = next(theirs, None)

    def _runs(self, job: Job) -> Iterator[_Run]:
        for block in self._blocks(job, range(job.total) if job.deals.total else range(0)):
            at = len(job.files_in(block.span))
            for deals in job.deals.spans(block.span.start - job.files, block.span.stop - job.files):
                codes = bytes(block.codes[at : at + len(deals)])
                yield _Run(
                    deals.start, deals.stop, zlib.compress(codes, 1) if len(deals) > SHORT_RUN else codes
                )
                at += len(deals)

    def _files(self, job: Job) -> Iterator[tuple[str, bytes, Verdict]]:
        for block in self._blocks(job, range(job.files)):
            for code, stored in zip(block.codes, self._store.stored_boards(job, block.span), strict=False):
                source, board = records.unpack_stored_board(stored, job.settings.rules)
                yield source, cards_key(board), VERDICTS[code]

    def _blocks(self, job: Job, span: range) -> Iterator[Block]:
        return map(Block.unpack, self._store.blocks(job, span, self._store.status(job).retries))


def cards_key(board: Board) -> bytes:
    """The same for a position with any number of cells and empty columns."""
    cards = (
        [column for column in board.columns if column or board.rules.redeals],  # which mind their places
        sorted(filter(None, board.cells)),
        board.foundations,
    )
    return blake2b(repr(cards).encode(), digest_size=16).digest()


def _clash(one: Verdict, other: Verdict) -> bool:
    return one in SETTLED and other in SETTLED
