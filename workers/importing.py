"""Adding a job from an export file, which is checked like any other input."""

import json
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from fcq.solver.deals import NUMBERINGS
from fcq.solver.errors import IllegalMoveError
from fcq.solver.outcome import VERDICTS
from fcq.solver.rules import MAX_CELLS, Rules
from fcq.workers import block, entry
from fcq.workers.archive import BLOCKS, BOARDS, HEADING, opened, read, require
from fcq.workers.block import Block, Head
from fcq.workers.draft import Draft
from fcq.workers.errors import FormatError
from fcq.workers.job import Job
from fcq.workers.records import records_of
from fcq.workers.store import Store

_RECORD_FIELDS = {
    *("source", "deal", "numbering", "game", "rules", "verdict", "limit", "states", "seconds", "version"),
    *("error", "board", "moves", "length", *Rules().to_json()),
}

Progress = Callable[[int, int], None]  # boards checked, and how many have records


def import_job(store: Store, path: Path, name: str | None = None, progress: Progress | None = None) -> Job:
    """Add a file's job as a new one, after checking every board and replaying every solution."""
    with opened(path) as (archive, heading):
        job = Job.from_spec(json.dumps(heading["spec"]), name or heading["name"], uuid.uuid4().hex)
        limits = job.settings.limits
        require(type(limits.max_memory) is type(limits.max_states or 0) is int, "its limits are not whole")
        require(job.settings.numbering in NUMBERINGS, "it names an unknown numbering")
        blocks = _replayed(archive, job, heading["counts"], progress)
        return _load(store, archive, heading | {"added": None}, job, blocks)


def restore(store: Store, path: Path) -> Job:
    """Bring back a job that fcq saved for itself, unless it is there. Its checksums stand in for a replay."""
    with opened(path) as (archive, heading):
        if heading["id"] in store.ids():
            return store.load(heading["id"])
        name = heading["name"]
        if store.id_of(name):
            name = f"{name[:100]}-{heading['id'][:8]}"
        job = Job.from_spec(json.dumps(heading["spec"]), name, heading["id"])
        return _load(store, archive, heading, job, _blocks(archive, job))


def _load(store: Store, archive: ZipFile, heading: dict[str, Any], job: Job, blocks: Iterable[bytes]) -> Job:
    with Draft(store, job.id, job.name) as draft:
        files = 0
        for stored in read(archive, BOARDS, entry.MAX_BYTES):
            files += 1
            require(files <= job.files, "it holds more boards than it says")
            draft.add_entry(stored)
        require(files == job.files, "it holds fewer boards than it says")
        coverage = _Coverage(heading)
        for data in blocks:
            coverage.add(block.head_of(data))
            draft.add_block(data)
        return coverage.publish(draft, job)


class _Coverage:
    """Works out from a job's blocks, in order, what is left to do."""

    def __init__(self, heading: dict[str, Any]) -> None:
        self._heading, self._retry_from = heading, heading["retry_from"]
        self._end = 0
        self._gaps: list[range] = []
        self._requeued: Counter[str] = Counter()
        self._unplaced = set(dict(heading["hardest"]))

    def add(self, head: Head) -> None:
        if head.span.start > self._end:
            self._gaps.append(range(self._end, head.span.start))
        if self._retry_from is not None and head.span.start >= self._retry_from:
            self._requeued.update(retry_undecided=head.undecided, retry_failed=head.failed)
        self._unplaced = {offset for offset in self._unplaced if offset not in head.span}
        self._end = head.span.stop

    def publish(self, draft: Draft, job: Job) -> Job:
        heading, state = self._heading, self._heading["state"]
        require(not self._unplaced, f"its {HEADING} has bad hardest")
        named = ("submitted", "finished", "added", "retry_from")
        fields = {name: heading[name] for name in named if heading[name] is not None} | self._requeued
        cursor, gaps = job.total, []  # unless the first pass is under way, what has no record was given up
        if self._retry_from is not None:
            require(self._requeued.total(), "its state does not fit its results")
        elif state != "cancelled":
            cursor, gaps = self._end, self._gaps
            require(
                (cursor == job.total and not gaps) == (state == "done"), "its state does not fit its results"
            )
        return draft.publish(
            job,
            state=state,
            unsolved=gaps,
            counters=heading["counts"],
            hardest=dict(heading["hardest"]),
            fields=fields | {"cursor": cursor},
        )


def _blocks(archive: ZipFile, job: Job) -> Iterator[bytes]:
    end = 0
    for data in read(archive, BLOCKS, block.MAX_BYTES):
        span = block.head_of(data).span
        require(end <= span.start < span.stop <= job.total, "its results overlap or lie outside the job")
        end = span.stop
        yield data


def _replayed(
    archive: ZipFile, job: Job, counts: dict[str, int], progress: Progress | None
) -> Iterator[bytes]:
    """The blocks, each once it has held up."""
    for stored in read(archive, BOARDS, entry.MAX_BYTES):
        entry.unpack(stored, job.settings.rules)
    stated = Counter({verdict: counts.get(verdict, 0) for verdict in VERDICTS})
    found: Counter[str] = Counter()
    entries = enumerate(read(archive, BOARDS, entry.MAX_BYTES))
    for data in _blocks(archive, job):
        results = Block.unpack(data)
        _check_results(job, results, _among(entries, job.files_in(results.span)))
        found.update({verdict: results.count(verdict) for verdict in VERDICTS})
        if progress:
            progress(found.total(), stated.total())
        yield data
    require(found == stated, "its totals are wrong")


def _among(entries: Iterator[tuple[int, bytes]], span: range) -> Iterator[bytes]:
    if span:
        for offset, stored in entries:
            if offset >= span.start:
                yield stored
            if offset == span[-1]:
                return


def _check_results(job: Job, results: Block, entries: Iterable[bytes]) -> None:
    for extra in filter(None, (outcome.extra for outcome in results.details.values())):
        fields = dict(extra)
        if job.settings.fewest_cells:  # only then may a solution be for another number of cells
            cells = fields.pop("cells", 0)
            is_sound = type(cells) is int and 0 <= cells <= MAX_CELLS
            require(is_sound and fields.get("fewest_cells") in (None, cells), "a record has the wrong cells")
        require(_RECORD_FIELDS.isdisjoint(fields), "a record has a field twice")
    solutions = [(at, outcome) for at, outcome in results.details.items() if outcome.packed_moves is not None]
    if job.keep == "solutions":
        require(len(solutions) == results.count("solved"), "a solved board has no solution")
    for record in records_of(job, results, entries, solutions):
        try:
            record.moves  # noqa: B018 - unpacking the moves replays them
        except IllegalMoveError as error:
            board = record.source or f"deal {record.deal}"
            raise FormatError(f"the solution of {board} does not win: {error}") from None
