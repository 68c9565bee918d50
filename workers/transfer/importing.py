"""Adding a job from an export file, which is checked like any other input."""

import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from fcq.solver.model.errors import IllegalMoveError
from fcq.solver.model.outcome import VERDICTS, Extra
from fcq.solver.model.rules import MAX_CELLS
from fcq.solver.model.settings import Settings
from fcq.solver.packing import replay
from fcq.solver.solving.grades import GRADES
from fcq.workers.errors import FormatError
from fcq.workers.formats import block
from fcq.workers.formats import stored_board as entry
from fcq.workers.formats.block import Block
from fcq.workers.formats.export_file import BLOCKS, BOARDS, HEADING, ExportFile, opened, require
from fcq.workers.formats.records import records_of
from fcq.workers.jobs.job import Job
from fcq.workers.jobs.schema import Strict, fitted
from fcq.workers.store.reading import Store
from fcq.workers.store.staging import Draft

MAX_GAPS = 1 << 14  # a job has about one for each core that is working on it

Progress = Callable[[int, int], None]  # boards checked, and how many have records
_Cells = Annotated[int, Meta(ge=0, le=MAX_CELLS)]


class _Findings(Strict):
    """What the solving options can add to a record."""

    optimal: bool = False
    lower_bound: Annotated[int, Meta(ge=0, le=block.MAX_MOVES)] | None = None
    fewest_cells: _Cells | None = None
    cells_lower_bound: Annotated[int, Meta(ge=0, le=MAX_CELLS + 1)] = 0
    cells: _Cells = 0
    grade: str | None = None
    simple_play: Annotated[float, Meta(ge=0, le=1)] | None = None

    def __post_init__(self) -> None:
        require(self.grade in (None, *GRADES), "unknown grade")
        require(self.fewest_cells in (None, self.cells), "the wrong cells")


def import_job(store: Store, path: Path, name: str | None = None, progress: Progress | None = None) -> Job:
    """Add a file's job as a new one, after checking every board and replaying every solution."""
    with opened(path) as file:
        job = Job.from_fields(file.heading.spec, name or file.heading.name, uuid.uuid4().hex, is_new=True)
        return _load(store, file, job, _replayed(file, job, progress), {})


def restore(store: Store, path: Path) -> Job:
    """Bring back a job that fcq saved for itself, unless it is there. Its checksums stand in for a replay."""
    with opened(path) as file:
        heading = file.heading
        if heading.id in store.ids():
            return store.load(heading.id)
        name = heading.name
        if store.id_of(name):
            name = f"{name[:100]}-{heading.id[:8]}"
        job = Job.from_fields(heading.spec, name, heading.id)
        return _load(store, file, job, file.items(BLOCKS, block.MAX_BYTES), {"added": heading.added})


def _load(store: Store, file: ExportFile, job: Job, blocks: Iterable[bytes], fields: dict[str, float]) -> Job:
    heading = file.heading
    gaps, progress = _survey(file, job)
    times = {"submitted": heading.submitted, "finished": heading.finished}
    with Draft(store, job.id, job.name) as draft:
        for stored in file.items(BOARDS, entry.MAX_BYTES):
            draft.add_entry(stored)
        for data in blocks:
            draft.add_block(data)
        return draft.publish(
            job,
            state=heading.state,
            unsolved=gaps,
            counters=heading.counts,
            hardest=dict(heading.hardest),
            fields={**fields, **progress, **{name: at for name, at in times.items() if at is not None}},
        )


def _survey(file: ExportFile, job: Job) -> tuple[list[range], dict[str, int]]:
    """The gaps that are left to solve, and the job's fields that say how far it has come.

    It goes by sizes and heads alone, so that a file past the limits is refused before the slow work.
    """
    files = 0
    for files, _ in enumerate(file.items(BOARDS, entry.MAX_BYTES), 1):
        require(files <= job.files, "it holds more boards than it says")
    require(files == job.files, "it holds fewer boards than it says")

    state, retry_from = file.heading.state, file.heading.retry_from
    is_first_pass = retry_from is None and state != "cancelled"  # or else what has no record was given up
    end, gaps, requeued = 0, list[range](), Counter[str]()
    unplaced = set(dict(file.heading.hardest))
    for data in file.items(BLOCKS, block.MAX_BYTES):
        block.check_size(data)
        span, undecided, failed = block.head_of(data)
        require(end <= span.start < span.stop <= job.total, "its results overlap or lie outside the job")
        if is_first_pass and span.start > end:
            gaps.append(range(end, span.start))
            require(len(gaps) <= MAX_GAPS, "its results have too many gaps")
        if retry_from is not None and span.start >= retry_from:
            requeued.update(retry_undecided=undecided, retry_failed=failed)
        unplaced = {offset for offset in unplaced if offset not in span}
        end = span.stop
    require(not unplaced, f"its {HEADING} has bad hardest")

    misfit = "its state does not fit its results"
    if retry_from is not None:
        require(requeued.total(), misfit)
        return [], {"cursor": job.total, "retry_from": retry_from, **requeued}
    if is_first_pass:
        require((end == job.total and not gaps) == (state == "done"), misfit)
    return gaps, {"cursor": end if is_first_pass else job.total}


def _replayed(file: ExportFile, job: Job, progress: Progress | None) -> Iterator[bytes]:
    """The blocks, each once it has held up."""
    for stored in file.items(BOARDS, entry.MAX_BYTES):
        entry.unpack(stored, job.settings.rules)
    stated = Counter({verdict: file.heading.counts.get(verdict, 0) for verdict in VERDICTS})
    found: Counter[str] = Counter()
    entries = enumerate(file.items(BOARDS, entry.MAX_BYTES))
    for data in file.items(BLOCKS, block.MAX_BYTES):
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
    details = results.details
    for extra in results.extras:
        _check_findings(extra, job.settings)
    if job.keep == "solutions":
        solutions = sum(each.packed_moves is not None for each in details.values())
        require(solutions == results.count("solved"), "a solved board has no solution")
    # With the fewest cells, laying a board out shows whether its cards fit in those cells.
    wanted = (
        item for item in details.items() if item[1].packed_moves is not None or job.settings.fewest_cells
    )
    for record in records_of(job, results, entries, wanted):
        if record.board and (moves := record.outcome.packed_moves) is not None:
            try:
                replay(record.board, moves)
            except IllegalMoveError as error:
                board = record.source[:200] if record.source else f"deal {record.deal}"
                raise FormatError(f"the solution of {board} does not win: {error}") from None


def _check_findings(extra: Extra, settings: Settings) -> None:
    require(settings.fewest_cells or "cells" not in extra, "a record has other cells than its job")
    try:
        fitted(extra, _Findings)
    except FormatError as error:
        raise FormatError(f"a record is damaged ({error})") from None
