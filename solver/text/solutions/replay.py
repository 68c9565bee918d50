"""Playing a written solution by the plain rules."""

from collections.abc import Sequence
from typing import NamedTuple

from fcq.solver.model.board import Board
from fcq.solver.model.errors import IllegalMoveError, InputError
from fcq.solver.model.moves import Move
from fcq.solver.text.solutions.written import Written

MOST_READINGS = 2000


class Replay(NamedTuple):
    """The legal moves, the position after them, and what was wrong with the next, if there was one.

    `in_doubt` is the index of the first move that could as well have been read in another way.
    """

    moves: list[Move]
    board: Board
    fault: str | None = None
    in_doubt: int | None = None

    @property
    def wins(self) -> bool:
        return self.fault is None and self.board.is_won()


class _Trail(NamedTuple):
    move: Move
    earlier: "_Trail | None"


def play_written(board: Board, solution: Sequence[Written]) -> Replay:
    """Play the moves up to the first that is illegal.

    Standard notation does not say how many cards go to an empty column, so every reading is followed
    until later moves rule it out.
    """
    readings: dict[Board, _Trail | None] = {board: None}
    fault = None
    for number, written in enumerate(solution, 1):
        following: dict[Board, _Trail | None] = {}
        objections = []
        for position, trail in readings.items():
            try:
                for move in written.meanings(position):
                    following.setdefault(position.play(move), _Trail(move, trail))
            except IllegalMoveError as objection:
                objections.append(objection)
        if not following:
            fault = f"move {number} ({written.where}: {written.text}) is illegal: {objections[0]}"
            break
        if len(following) > MOST_READINGS:
            raise InputError(
                f"{written.where}: the moves so far can be read in too many ways; "
                "give the count of each run that goes to an empty column, as in 26v3"
            )
        readings = following
    board = max(readings, key=Board.is_won)
    moves = _moves_of(readings.pop(board))
    rival = _moves_of(next(iter(readings.values()), None))
    return Replay(moves, board, fault, next((at for at, move in enumerate(rival) if move != moves[at]), None))


def _moves_of(trail: _Trail | None) -> list[Move]:
    moves = []
    while trail:
        moves.append(trail.move)
        trail = trail.earlier
    return moves[::-1]
