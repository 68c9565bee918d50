"""Splitting run moves into moves of one card, through the empty cells and columns that make them legal."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from fcq.solver.model.board import Board, Cards
from fcq.solver.model.moves import FOUNDATION, Move, Place


def split_runs(board: Board, moves: Iterable[Move]) -> list[Move]:
    """The same legal moves, with each run moved one card at a time wherever there is room for that.

    A run stays whole if only an unlimited game lets it move. Simple Simon moves one-suit pieces
    whole, so there a run is split into pieces, and into cards when the room allows.
    """
    split: list[Move] = []
    for move in moves:
        split += split_run(board, move)
        board = board.play(move)
    return split


def split_run(board: Board, move: Move) -> Iterable[Move]:
    if move.count <= 1 or move.target == FOUNDATION:
        return [move]
    run = board.cards_at(move.source)[-move.count :]
    spare = [place for place in board.places() if place != move.target and not board.cards_at(place)]
    cells = [place for place in spare if place.kind == "cell" and not board.rules.reserve]
    columns = [place for place in spare if place.kind == "column" and board.rules.empty_filled_by == "any"]
    if len(run) <= (len(cells) + 1) << len(columns):
        return _carry([(card,) for card in run], move.source, move.target, cells, columns)
    if board.rules.family.moves_pieces and len(pieces := _pieces(run)) <= 1 << len(columns):
        return _carry(pieces, move.source, move.target, [], columns)
    return [move]


def _pieces(run: Cards) -> list[Cards]:
    seams = [index for index in range(1, len(run)) if run[index].suit != run[index - 1].suit]
    return [run[start:end] for start, end in pairwise([0, *seams, len(run)])]


def _carry(
    parts: list[Cards], source: Place, target: Place, cells: list[Place], columns: list[Place]
) -> Iterator[Move]:
    """Move parts, deepest first in the list, one at a time, and leave the spare places empty again."""
    if len(parts) <= len(cells) + 1:
        parked = list(zip(reversed(parts[1:]), cells, strict=False))
        yield from (Move(part[0], 1, source, cell) for part, cell in parked)
        yield Move(parts[0][0], len(parts[0]), source, target)
        yield from (Move(part[0], 1, cell, target) for part, cell in reversed(parked))
        return
    spare, *others = columns
    # What waits in the spare column moves twice, so it should be little, but fills the cells each time.
    most = (len(cells) + 1) << len(others)
    waiting = max(len(parts) - most, min(len(cells) + 1, len(parts) - len(cells) - 1))
    yield from _carry(parts[-waiting:], source, spare, cells, others)
    yield from _carry(parts[:-waiting], source, target, cells, others)
    yield from _carry(parts[-waiting:], spare, target, cells, others)
