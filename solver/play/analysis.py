"""All that there is to tell a player about a game in progress."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from fcq.solver.model.board import Board
from fcq.solver.model.moves import Move
from fcq.solver.model.outcome import Outcome
from fcq.solver.model.settings import Limits
from fcq.solver.play.hints import Hint, Hinter, TurningPoint

MARKS = {"solved": "winning", "undecided": "undecided", "failed": "undecided", "unsolvable": "losing"}


class Analysis(NamedTuple):
    board: Board  # after the moves played
    played: Sequence[Move] | None  # None if only a position was given
    hint: Hint
    choices: list[tuple[Move, Outcome]] | None = None  # each legal move, and the outcome after it
    turning_point: TurningPoint | None = None  # of a game that the moves played leave lost
    last_chance: Board | None = None  # the last position known to be winnable
    better: Move | None = None  # a winning move there

    def to_json(self) -> dict[str, Any]:
        hint, turn = self.hint, self.turning_point
        fields: dict[str, Any] = {
            "verdict": hint.outcome.verdict,
            "limit": hint.outcome.limit,
            "board": str(self.board),
            "move": hint.move and hint.move.to_json(),
            "length": hint.length,
        }
        if hint.outcome.verdict == "failed":
            fields["error"] = hint.outcome.error
        if self.choices is not None:
            fields["choices"] = [
                move.to_json() | {"mark": MARKS[after.verdict]} for move, after in self.choices
            ]
        if self.played is not None:
            fields["lost_after"] = turn and turn.lost_after
            fields["winnable_after"] = turn and turn.winnable_after
            fields["better"] = self.better and self.better.to_json()
        return fields


def analyse(
    start: Board,
    limits: Limits,
    played: Sequence[Move] | None = None,
    *,
    every_move: bool = False,
    poll: Callable[[], object] | None = None,
) -> Analysis:
    """The game after the moves `played`. The limits hold for each position searched; `poll` is a Solver's."""
    hinter, board = Hinter(start.rules, limits, poll), reduce(Board.play, played or (), start)
    hint = hinter.hint(board)
    choices = list(hinter.judge_moves(board, hint)) if every_move else None
    for move, after in choices or ():
        if hint.outcome.limit and after.length is not None:  # a choice's search won where the hint's gave up
            hint = Hint(after, move, after.length + 1)
    if played is None or hint.outcome.verdict != "unsolvable":
        return Analysis(board, played, hint, choices)
    turn = hinter.turning_point(start, played)
    if turn.winnable_after is None:
        return Analysis(board, played, hint, choices, turn)
    last_chance = reduce(Board.play, played[: turn.winnable_after], start)
    return Analysis(board, played, hint, choices, turn, last_chance, hinter.hint(last_chance).move)
