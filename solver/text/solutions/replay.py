"""Playing a written solution by the plain rules, with or without automatic moves."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from fcq.solver.model.automatic import play_turn
from fcq.solver.model.board import Board
from fcq.solver.model.errors import IllegalMoveError, InputError
from fcq.solver.model.messages import message_of
from fcq.solver.model.moves import Move
from fcq.solver.model.progress import Poll
from fcq.solver.text.solutions.written import Written, WrittenMove

MOST_READINGS = 2000


class Replay(NamedTuple):
    """The legal moves, the position after them, and what was wrong with the next, if there was one.

    With `auto_play` they were read as a player's own, and `moves` has the automatic ones too. `in_doubt` is
    the index among the written moves of the first that could as well have been read in another way.
    """

    moves: list[Move]
    board: Board
    fault: str | None = None
    in_doubt: int | None = None
    auto_play: bool = False

    @property
    def wins(self) -> bool:
        return self.fault is None and self.board.is_won()

    @property
    def written_moves(self) -> list[Move]:
        return [move for move in self.moves if not move.auto]

    def to_json(self) -> dict[str, Any]:
        return {
            "wins": self.wins,
            "illegal_move": len(self.written_moves) + 1 if self.fault else None,
            "fault": self.fault and str(self.fault),
            "auto_play": self.auto_play,
            "board": str(self.board),
            "moves": [move.to_json() for move in self.moves],
        }


class _Trail(NamedTuple):
    turn: list[Move]
    earlier: "_Trail | None"


def play_written(
    board: Board,
    solution: Sequence[Written],
    auto_play: bool | None = None,
    poll: Poll = None,
) -> Replay:
    """Play the moves up to the first that is illegal. Raises InputError if they are too ambiguous.

    `auto_play` says whether they leave out the automatic moves. With None they do not, unless they get
    further that way. `poll` is called often, and whatever it raises ends the replay.
    """
    first = _play(board, solution, bool(auto_play), poll)
    if auto_play is None and not first.wins:
        with suppress(InputError):
            automatic = _play(board, solution, True, poll)
            if automatic.wins or (first.fault and len(automatic.written_moves) > len(first.moves)):
                return automatic
    return first


def _play(board: Board, solution: Sequence[Written], auto_play: bool, poll: Poll) -> Replay:
    """Notation need not say how many cards go to an empty column, so every reading is followed until later
    moves rule it out. A program with automatic moves takes the longest run, so that reading comes first."""
    if auto_play:
        solution = [each for each in solution if not (isinstance(each, WrittenMove) and each.is_marked_auto)]
    readings: dict[Board, _Trail | None] = {board: None}
    fault = None
    for number, written in enumerate(solution, 1):
        following: dict[Board, _Trail | None] = {}
        objections = []
        for position, trail in readings.items():
            if poll:
                poll()
            try:
                for move in sorted(written.meanings(position), key=lambda move: -move.count * auto_play):
                    turn, after = play_turn(position, move) if auto_play else ([move], position.play(move))
                    following.setdefault(after, _Trail(turn, trail))
            except IllegalMoveError as objection:
                objections.append(objection)
        if not following:
            fault = f"move {number} ({written.where}: {written.text}) is illegal: " + message_of(
                objections[0]
            )
            break
        if len(following) > MOST_READINGS:
            raise InputError(
                f"{written.where}: the moves so far can be read in too many ways; "
                "give the count of each run that goes to an empty column, as in 26v3"
            )
        readings = following
    board = max(readings, key=Board.is_won)
    turns = _unwound(readings.pop(board))
    rival = _unwound(next(iter(readings.values()), None))
    in_doubt = next((at for at, turn in enumerate(rival) if turn != turns[at]), None)
    return Replay([move for turn in turns for move in turn], board, fault, in_doubt, auto_play)


def _unwound(trail: _Trail | None) -> list[list[Move]]:
    turns = []
    while trail:
        turns.append(trail.turn)
        trail = trail.earlier
    return turns[::-1]
