"""A win, as it is played in a program that makes automatic moves.

That game runs ahead of the plain one. It has the same position, but for some cards at the tops of the columns
and in the cells that are gone: they are home already. Their own moves are left out. No other card needs them,
unless cards may be taken back.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from fcq.solver.model.automatic import is_automatic, play_turn, send_home
from fcq.solver.model.board import Board
from fcq.solver.model.errors import IllegalMoveError
from fcq.solver.model.moves import FOUNDATION, REDEAL, Move, Place

MOST_DETOURS = 500  # positions, in the search for a way to fetch gone cards back


def auto_played(board: Board, win: Sequence[Move]) -> list[Move] | None:
    """Every move, with the automatic ones marked. None if those take a card that the win cannot spare."""
    plain, ahead, moves = board, board, []
    for move in win:
        if _counterpart(move, plain, ahead):
            if not (turns := _turns_for(move, plain, ahead)):
                return None
            moves += turns[0]
            ahead = turns[1]
        plain = plain.play(move)
    return _with_real_start(board, moves) if ahead.is_won() else None


def _gone(place: Place, plain: Board, ahead: Board) -> int:
    return len(plain.cards_at(place)) - len(ahead.cards_at(place))


def _counterpart(move: Move, plain: Board, ahead: Board) -> Move | None:
    """The move without its gone cards, if it has others. A card that cannot come back yet stays gone."""
    if move == REDEAL:  # nothing is gone while one is left
        return move
    if move.source == FOUNDATION:
        can_come = move.card in ahead.foundation_tops() and not _gone(move.target, plain, ahead)
        return move if can_come else None
    count = move.count - _gone(move.source, plain, ahead)
    return replace(move, count=count) if count > 0 else None


def _turns_for(move: Move, plain: Board, ahead: Board) -> tuple[list[Move], Board] | None:
    """Make a move, after taking back the gone cards that it lands on, and any that cover those."""
    ways: list[tuple[list[Move], Board]] = [([], ahead)]
    met = {ahead}
    for before, board in ways:
        if not (own := _counterpart(move, plain, board)):
            return before, board
        if not _gone(move.target, plain, board):
            turn, board = play_turn(board, own)
            return before + turn, board
        for turn, after in _returns(plain, board):
            if after not in met and len(met) < MOST_DETOURS:
                met.add(after)
                ways.append((before + turn, after))
    return None


def _returns(plain: Board, ahead: Board) -> Iterator[tuple[list[Move], Board]]:
    """The turns that bring a gone card back to its place."""
    for place in plain.places():
        if gone := _gone(place, plain, ahead):
            with suppress(IllegalMoveError):
                yield play_turn(ahead, Move(plain.cards_at(place)[-gone], 1, FOUNDATION, place))


def _with_real_start(board: Board, moves: list[Move]) -> list[Move]:
    """Nothing is automatic before the first move. If that only sets it off, the second will do as well."""
    real = next((at for at, move in enumerate(moves) if at and not move.auto), None)
    if real and moves[0].target == FOUNDATION and is_automatic(moves[0].card, board):
        turn, after = play_turn(send_home(board)[1], moves[real])
        with suppress(IllegalMoveError):
            first, at_once = play_turn(board, moves[real])
            if at_once == after:
                return first + moves[real + len(turn) :]
    return moves
