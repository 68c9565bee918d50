"""The results of the jobs to be merged, sorted on disk by their places in the new job."""

import pickle
import sqlite3
import zlib
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain
from typing import NamedTuple, Self

from fcq.solver.model.outcome import VERDICTS, Outcome
from fcq.solver.model.ranges import DealRanges, check_length
from fcq.solver.results.summary import Summary
from fcq.workers.comparison import cards_key
from fcq.workers.errors import JobError
from fcq.workers.formats import records
from fcq.workers.formats.block import SETTLED, Block
from fcq.workers.job import Job
from fcq.workers.store.reading import Store


class Run(NamedTuple):
    """Results of one job, for boards that follow on in the new one too. Its offsets are the new job's."""

    start: int
    codes: bytes
    details: dict[int, Outcome]
    origin: int
    retried: dict[int, int]  # the origins that are others
    stored: bytes | None  # for a board from a file, which is a run of its own: as that job had it


@dataclass
class Source:
    """A job that is merged. A bare board is a win or a loss of which it kept no cost."""

    job: Job
    bare: Counter[str] = field(default_factory=Counter)  # by verdict
    bare_counters: Counter[str] = field(default_factory=Counter)  # what those added to the job's


class Spool:
    """The new job has the boards from files as they are first met, and then the deals from the lowest."""

    def __init__(self, store: Store, jobs: Sequence[Job]) -> None:
        self._store, self.sources = store, list(map(Source, jobs))
        self.origins: dict[tuple[int, str], int] = {}  # numbers each source with a release that solved for it
        self.hardest: dict[int, int] = {}  # the states that the jobs remember, even of bare boards
        spans = list(_joined(chain.from_iterable(job.deals.spans() for job in jobs)))
        self.deals, self.files = DealRanges(spans), 0
        check_length(self.deals.stored)
        self._starts = [span.start for span in spans]
        self._offsets = list(accumulate((span.stop - span.start for span in spans), initial=0))
        self._disk = sqlite3.connect("")  # a file that no kill can leave behind
        self._disk.executescript(
            "CREATE TABLE boards (place INTEGER PRIMARY KEY, cards BLOB UNIQUE, stored BLOB);"
            "CREATE TABLE runs (start INTEGER, codes BLOB, rest BLOB); CREATE INDEX in_order ON runs (start);"
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        self._disk.close()
        if isinstance(error, sqlite3.OperationalError):
            raise OSError(
                f"the folder for temporary files, which TMPDIR names, has failed: {error}"
            ) from None

    def fill(self, advance: Callable[[int], None]) -> None:
        for job in (source.job for source in self.sources):
            for stored in self._store.stored_boards(job, range(job.files)):
                row = self.files, self._cards_of(stored), stored
                self.files += self._disk.execute(
                    "INSERT OR IGNORE INTO boards VALUES (?, ?, ?)", row
                ).rowcount
        for number in range(len(self.sources)):
            self._add_source(number, advance)

    def runs(self) -> Iterator[Run]:
        """By their starts; of two with the same, that of the job which was named first."""
        for start, codes, rest in self._disk.execute("SELECT * FROM runs ORDER BY start, rowid"):
            yield Run(start, zlib.decompress(codes), *pickle.loads(rest))

    def keep_board(self, offset: int, stored: bytes) -> None:
        """A solution names columns and cells, so it goes with the board as its own job had it."""
        self._disk.execute("UPDATE boards SET stored = ? WHERE place = ?", (stored, offset))

    def stored_boards(self) -> Iterator[bytes]:
        return (stored for (stored,) in self._disk.execute("SELECT stored FROM boards ORDER BY place"))

    def name_of(self, offset: int) -> str:
        if offset >= self.files:
            return f"deal {self.deals.at(offset - self.files)}"
        (stored,) = self._disk.execute("SELECT stored FROM boards WHERE place = ?", (offset,)).fetchone()
        return records.unpack_stored_board(stored, self.sources[0].job.settings.rules)[0]

    def _cards_of(self, stored: bytes) -> bytes:
        return cards_key(records.unpack_stored_board(stored, self.sources[0].job.settings.rules)[1])

    def _add_source(self, number: int, advance: Callable[[int], None]) -> None:
        source, whole, spooled = self.sources[number], Summary(), 0
        with self._store.snapshot(source.job) as (status, blocks):
            for block in map(Block.unpack, blocks):
                whole.add([each for each in block.details.values() if each.states is not None])
                spooled += self._add_block(number, block, status.hardest)
                advance(len(block.span))
        if spooled != sum(status.counters.get(verdict, 0) for verdict in VERDICTS):
            raise JobError(
                f"job {source.job.name} was changed or deleted while it was being merged; try again"
            )
        source.bare_counters = Counter(status.counters) - whole.counters
        source.bare = Counter({verdict: source.bare_counters[verdict] for verdict in SETTLED})

    def _add_block(self, number: int, block: Block, hardest: dict[int, int]) -> int:
        def origin_of(version: str) -> int:
            return self.origins.setdefault((number, version), len(self.origins))

        offsets, at = list(block.details), block.span.start
        remembered = [offset for offset in hardest if offset in block.span]
        for start, size, stored in self._places(self.sources[number].job, block.span):
            shift, codes = start - at, block.codes[at - block.span.start : at - block.span.start + size]
            kept = offsets[bisect_left(offsets, at) : bisect_left(offsets, at + size)]
            details = {offset + shift: block.details[offset] for offset in kept}
            others = filter(block.retried_by.__contains__, range(at, at + size) if block.retried_by else ())
            retried = {offset + shift: origin_of(block.retried_by[offset]) for offset in others}
            self.hardest |= {each + shift: hardest[each] for each in remembered if at <= each < at + size}
            rest = pickle.dumps((details, origin_of(block.version), retried, stored))
            self._disk.execute("INSERT INTO runs VALUES (?, ?, ?)", (start, zlib.compress(codes, 1), rest))
            at += size
        return at - block.span.start

    def _places(self, job: Job, span: range) -> Iterator[tuple[int, int, bytes | None]]:
        """For each run of a job's offsets: where it starts in the new job, its size, and any stored board."""
        for stored in self._store.stored_boards(job, span):
            query = "SELECT place FROM boards WHERE cards = ?"
            yield self._disk.execute(query, (self._cards_of(stored),)).fetchone()[0], 1, stored
        for deals in job.deals.spans(span.start - job.files, span.stop - job.files):
            item = bisect_right(self._starts, deals.start) - 1
            yield self.files + self._offsets[item] + deals.start - self._starts[item], len(deals), None


def _joined(spans: Iterable[range]) -> Iterator[range]:
    start = stop = 0
    for span in sorted(spans, key=lambda span: span.start):
        if span.start > stop:
            if stop:
                yield range(start, stop)
            start = span.start
        stop = max(stop, span.stop)
    if stop:
        yield range(start, stop)
