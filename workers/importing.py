"""Adding a job from an export file, which is checked like any other input."""

import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from fcq.solver.model.errors import IllegalMoveError
from fcq.solver.model.outcome import GRADES, VERDICTS, Extra, Proof
from fcq.solver.model.rules import MAX_CELLS
from fcq.solver.model.settings import Settings
from fcq.solver.packing import replay
from fcq.workers.errors import FormatError
from fcq.workers.formats import block, records
from fcq.workers.formats.block import Block
from fcq.workers.formats.export_file import BLOCKS, BOARDS, MANIFEST, ExportFile, opened, require
from fcq.workers.formats.records import records_of
from fcq.workers.job import Job
from fcq.workers.schema import Strict, fitted
from fcq.workers.store.reading import Store
from fcq.workers.store.staging import StagedJob, publish

Progress = Callable[[int, int], None]  # boards checked, and how many have records
_Cells = Annotated[int, Meta(ge=0, le=MAX_CELLS)]
MAX_GAPS = 1 << 14  # a job has about one for each core that is working on it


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


def checked_blocks(file: ExportFile, job: Job, progress: Progress | None) -> Iterator[bytes]:
    """The blocks, each once it has passed. Raises InputError."""
    for stored in file.items(BOARDS, records.MAX_BOARD_BYTES):
        records.unpack_stored_board(stored, job.settings.rules)
    stated = Counter({verdict: file.manifest.counts.get(verdict, 0) for verdict in VERDICTS})
    found: Counter[str] = Counter()
    checked: Counter[bool | None] = Counter()
    boards = enumerate(file.items(BOARDS, records.MAX_BOARD_BYTES))
    for data in file.items(BLOCKS, block.MAX_BYTES):
        results = Block.unpack(data)
        for proof in {each.proof for each in results.details.values() if each.proof}:
            _check_proof(proof)
        _check_results(job, results, _among(boards, job.files_in(results.span)))
        found.update({verdict: results.count(verdict) for verdict in VERDICTS})
        checked.update([each.certified for each in results.details.values()])
        if progress:
            progress(found.total(), stated.total())
        yield data
    require(found == stated, "its totals are wrong")
    certified = [file.manifest.counts.get(name, 0) for name in ("certified", "uncertified")]
    require([checked[True], checked[False]] == certified, "its count of certified losses is wrong")
    require(
        job.settings.certify or not any(certified), "it has certified losses, which its job did not ask for"
    )


def _among(boards: Iterator[tuple[int, bytes]], span: range) -> Iterator[bytes]:
    if span:
        for offset, stored in boards:
            if offset >= span.start:
                yield stored
            if offset == span[-1]:
                return


def _check_results(job: Job, results: Block, boards: Iterable[bytes]) -> None:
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
    for record in records_of(job, results, boards, wanted):
        if record.board and (moves := record.outcome.packed_moves) is not None:
            try:
                replay(record.board, moves)
            except IllegalMoveError as error:
                board = record.source[:200] if record.source else f"deal {record.deal}"
                raise FormatError(f"the solution of {board} does not win: {error}") from None


def _check_proof(proof: Proof) -> None:
    """Only that it is well formed: to confirm it would take a search."""
    require(proof.layers or proof.search == "real", "a proof by relaxation has no layer")
    is_nested = all(coarser & ~finer == 0 for coarser, finer in pairwise(proof.layers))
    require(is_nested, "a layer of a proof lacks a card that the one before it pins")


def _check_findings(extra: Extra, settings: Settings) -> None:
    require(settings.fewest_cells or "cells" not in extra, "a record has other cells than its job")
    try:
        fitted(extra, _Findings)
    except FormatError as error:
        raise FormatError(f"a record is damaged ({error})") from None


def import_job(store: Store, path: Path, name: str | None = None, progress: Progress | None = None) -> Job:
    """Add a file's job as a new one, after checking every board and replaying every solution."""
    with opened(path) as file:
        manifest = file.manifest
        job = Job.from_spec(
            manifest.spec, manifest.format, name or manifest.name, uuid.uuid4().hex, is_new=True
        )
        return _load(store, file, job, checked_blocks(file, job, progress), {})


def restore(store: Store, path: Path) -> Job:
    """Bring back a job that fcq saved for itself, unless it is there. Its checksums replace the replay."""
    with opened(path) as file:
        manifest = file.manifest
        if manifest.id in store.ids():
            return store.load(manifest.id)
        name = manifest.name
        if store.id_of(name):
            name = f"{name[:100]}-{manifest.id[:8]}"
        job = Job.from_spec(manifest.spec, manifest.format, name, manifest.id)
        return _load(store, file, job, file.items(BLOCKS, block.MAX_BYTES), {"added": manifest.added})


def _load(store: Store, file: ExportFile, job: Job, blocks: Iterable[bytes], fields: dict[str, float]) -> Job:
    manifest = file.manifest
    gaps, progress = _remaining_work(file, job)
    times = {"submitted": manifest.submitted, "finished": manifest.finished}
    with StagedJob(store, job.id, job.name) as staged:
        for stored in file.items(BOARDS, records.MAX_BOARD_BYTES):
            staged.add_board(stored)
        for data in blocks:
            staged.add_block(data, _awaits_check(data, job, manifest.retry_from))
        staged.complete(
            job,
            state=manifest.state,
            unsolved=gaps,
            counters=manifest.counts,
            hardest=dict(manifest.hardest),
            fields={**fields, **progress, **{name: at for name, at in times.items() if at is not None}},
        )
        return publish(store, [staged])[0]


def _awaits_check(data: bytes, job: Job, retry_from: int | None) -> bool:
    is_ahead = retry_from is not None and block.head_of(data).span.start >= retry_from
    return is_ahead and job.settings.certify and Block.unpack(data).has_unconfirmed()


def _remaining_work(file: ExportFile, job: Job) -> tuple[list[range], dict[str, int]]:
    """The gaps that are left to solve, and the job's fields that say how far it has come.

    It goes by sizes and block heads alone, so that a file past the limits is refused before the slow work.
    """
    files = 0
    for files, _ in enumerate(file.items(BOARDS, records.MAX_BOARD_BYTES), 1):
        require(files <= job.files, "it holds more boards than it says")
    require(files == job.files, "it holds fewer boards than it says")

    state, retry_from = file.manifest.state, file.manifest.retry_from
    is_first_pass = retry_from is None and state != "cancelled"  # or else what has no record was given up
    end, gaps, requeued = 0, list[range](), Counter[str]()
    unplaced = set(dict(file.manifest.hardest))
    for data in file.items(BLOCKS, block.MAX_BYTES):
        block.check_size(data)
        span, undecided, failed = block.head_of(data)
        require(end <= span.start < span.stop <= job.total, "its results overlap or lie outside the job")
        if is_first_pass and span.start > end:
            gaps.append(range(end, span.start))
            require(len(gaps) <= MAX_GAPS, "its results have too many gaps")
        if retry_from is not None and span.start >= retry_from:
            if not job.only_checks:
                requeued.update(retry_undecided=undecided, retry_failed=failed)
            if job.settings.certify:
                requeued.update(retry_unsolvable=len(Block.unpack(data).open_offsets(["unsolvable"])))
        unplaced = {offset for offset in unplaced if offset not in span}
        end = span.stop
    require(not unplaced, f"its {MANIFEST} has bad hardest")

    misfit = "its state does not fit its results"
    if retry_from is not None:
        has_unsettled = file.manifest.counts.get("undecided") or file.manifest.counts.get("failed")
        require(requeued.total() or (job.only_checks and has_unsettled), misfit)
        memory = {"memory": job.memory_for_retry} if requeued["retry_unsolvable"] else {}
        return [], {"cursor": job.total, "retry_from": retry_from, **requeued, **memory}
    if is_first_pass:
        require((end == job.total and not gaps) == (state == "done"), misfit)
    return gaps, {"cursor": end if is_first_pass else job.total}
