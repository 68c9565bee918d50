"""Checking what a record states: that its board is its deal, that its win replays, that its loss holds."""

from dataclasses import replace
from typing import Literal, NamedTuple

from fcq.solver.deals import deal
from fcq.solver.model.board import Board
from fcq.solver.model.errors import IllegalMoveError, InputError
from fcq.solver.model.moves import Move
from fcq.solver.model.outcome import Poll
from fcq.solver.model.ranges import LAST_EXACT_IN_JSON
from fcq.solver.model.rules import MAX_CELLS
from fcq.solver.model.settings import Settings
from fcq.solver.packing import pack_moves, unpack_moves
from fcq.solver.results.record import Record
from fcq.solver.solving.solver import check_loss
from fcq.solver.text.records import Statement, claims_in


class Audit(NamedTuple):
    """`detail` says why a record is refuted, or which limit stopped the checker."""

    status: Literal["certified", "replayed", "refuted", "stopped", "unchecked"]
    detail: str = ""
    positions: int = 0


def statement_of(record: Record) -> Statement:
    """Of a stored record, whose board is dealt from its number in the first place."""
    try:
        moves = record.moves
    except IllegalMoveError:
        moves = []
    proof = record.outcome.proof and record.outcome.proof.to_json()
    cells_vary, numbering = record.settings.fewest_cells, record.settings.numbering
    claims = claims_in(record.outcome.extra or {})
    return Statement(
        record.verdict, record.board, record.source, record.deal, numbering, moves, proof, cells_vary, claims
    )


def audit(statement: Statement, settings: Settings, poll: Poll = None) -> Audit:
    """`settings` gives only the checker's limits."""
    board = statement.board
    if board is None:
        return Audit("unchecked")
    if statement.deal is not None and not _is_dealt(board, statement.deal, statement):
        is_rounded = statement.deal > LAST_EXACT_IN_JSON and not statement.deal % 10
        why = "; a JSON tool may have rounded its number" * is_rounded
        return Audit("refuted", f"the record's board is not that deal{why}")
    if statement.verdict == "unsolvable":
        status, positions = check_loss(board, statement.proof, settings, poll)
        if status == "refuted":
            return Audit("refuted", "the board can be won", positions)
        return (
            Audit("certified", "", positions)
            if status == "confirmed"
            else Audit("stopped", status, positions)
        )
    if statement.moves is None:
        return Audit("unchecked")
    fault = None if _referee_agrees(board, statement.moves) else _fault_in(board, statement.moves)
    return Audit("refuted", fault) if fault else Audit("replayed")


def _is_dealt(board: Board, number: int, statement: Statement) -> bool:
    """Some games deal cards to the cells, and a record of the fewest cells does not say to how many."""
    for cells in (board.rules.cells, *(range(MAX_CELLS + 1) if statement.cells_vary else ())):
        try:
            dealt = deal(number, replace(board.rules, cells=cells), statement.numbering)
            if dealt.with_cells(board.rules.cells) == board:
                return True
        except InputError:
            continue
    return False


def _referee_agrees(board: Board, moves: list[Move]) -> bool:
    """Far quicker than the plain rules, but it cannot say what is wrong."""
    try:
        return unpack_moves(board, pack_moves(moves, board.base)) == moves
    except IllegalMoveError:
        return False


def _fault_in(board: Board, moves: list[Move]) -> str | None:
    for number, move in enumerate(moves, 1):
        try:
            board = board.play(move)
        except IllegalMoveError as error:
            return f"move {number} is illegal: {error}"
    return None if board.is_won() else "the moves do not end in a win"
