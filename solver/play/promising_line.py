"""A promising start, for callers that want some moves even when the search reached no verdict."""

from heapq import heappop, heappush
from itertools import count, pairwise

from fcq.solver.model.board import Board
from fcq.solver.model.moves import Move

POSITIONS_TRIED = 60  # the plain rules are slow, and this is only a suggestion


def promising_line(board: Board) -> list[Move]:
    """Legal moves to the tidiest position that a brief look finds. They may well not lead to a win."""
    order, seen = count(), {board}
    frontier: list[tuple[int, int, Board, list[Move]]] = [(_disorder(board), next(order), board, [])]
    best = None
    for _ in range(POSITIONS_TRIED):
        if not frontier:
            break
        _, _, position, line = heappop(frontier)
        for move in position.legal_moves():
            after = position.play(move)
            if move.source.kind == move.target.kind == "cell" or after in seen:
                continue
            seen.add(after)
            entry = (_disorder(after), next(order), after, [*line, move])
            heappush(frontier, entry)
            best = min(best or entry, entry)
    return best[-1] if best else []


def _disorder(board: Board) -> int:
    """Lower is better: cards at home, empty places, and cards that lie in order."""
    pairs = [pair for column in board.columns for pair in pairwise(column)]
    breaks = sum(
        (card.height(board.base) > onto.height(board.base)) + (not board.builds(card, onto))
        for onto, card in pairs
    )
    return (
        breaks + 2 * sum(map(bool, board.cells)) + sum(map(bool, board.columns)) - 4 * sum(board.foundations)
    )
