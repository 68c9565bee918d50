"""Checking what an export claims: its boards are valid, its solutions win, and its totals add up."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from fcq.solver.model.errors import IllegalMoveError
from fcq.solver.model.outcome import GRADES, VERDICTS, Extra, Proof
from fcq.solver.model.rules import MAX_CELLS
from fcq.solver.model.settings import Settings
from fcq.solver.packing import replay
from fcq.workers.errors import FormatError
from fcq.workers.formats import block, stored_board
from fcq.workers.formats.block import Block
from fcq.workers.formats.export_file import BLOCKS, BOARDS, ExportFile, require
from fcq.workers.formats.records import records_of
from fcq.workers.jobs.job import Job
from fcq.workers.jobs.schema import Strict, fitted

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


def checked_blocks(file: ExportFile, job: Job, progress: Progress | None) -> Iterator[bytes]:
    """The blocks, each once it has passed. Raises InputError."""
    for stored in file.items(BOARDS, stored_board.MAX_BYTES):
        stored_board.unpack(stored, job.settings.rules)
    stated = Counter({verdict: file.manifest.counts.get(verdict, 0) for verdict in VERDICTS})
    found: Counter[str] = Counter()
    checked: Counter[bool | None] = Counter()
    boards = enumerate(file.items(BOARDS, stored_board.MAX_BYTES))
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
