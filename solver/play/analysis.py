"""All that there is to tell a player about a game in progress."""

from dataclasses import replace
from functools import reduce
from itertools import accumulate
from typing import Any, NamedTuple

from fcq.solver.model.automatic import turns_of
from fcq.solver.model.board import Board
from fcq.solver.model.errors import BoardError, check_type, switch
from fcq.solver.model.moves import Move
from fcq.solver.model.outcome import Outcome, Verdict
from fcq.solver.model.ranges import deal_for_json, numbering_matters
from fcq.solver.model.settings import Limits
from fcq.solver.play.hints import Hint, Hinter, TurningPoint
from fcq.solver.play.verifying import Moves, Replay, game_so_far

MARKS = {"solved": "winning", "undecided": "undecided", "failed": "undecided", "unsolvable": "losing"}


class Analysis(NamedTuple):
    """The `verdict` on a game, and the next `move` if it can be won and is not over."""

    board: Board  # after the moves played
    played: Replay | None  # None if only a position was given
    hint: Hint
    choices: list[tuple[Move, Outcome]] | None = None  # each legal move, and the outcome after it
    taking_back: Hint | None = None  # for a lost game, the hint if cards could be taken back
    turning_point: TurningPoint | None = None  # of a game that the moves played leave lost
    last_chance: Board | None = None  # the last position known to be winnable
    better: Move | None = None  # a winning move there
    without_auto_play: Hint | None = None  # for a game that only its automatic moves lose
    deal: int | None = None  # that the game began with,
    numbering: str | None = None  # and whose number that is

    @property
    def verdict(self) -> Verdict:
        return self.hint.outcome.verdict

    @property
    def move(self) -> Move | None:
        return self.hint.move

    @property
    def length(self) -> int | None:
        """The moves of a win that starts with `move`."""
        return self.hint.length

    def to_json(self) -> dict[str, Any]:
        turn = self.turning_point
        fields: dict[str, Any] = {
            "verdict": self.verdict,
            "limit": self.hint.outcome.limit,
            "board": str(self.board),
            "move": self.move and self.move.to_json(),
            "length": self.length,
        }
        if self.verdict == "failed":
            fields["error"] = self.hint.outcome.error
        if self.choices is not None:
            fields["choices"] = [
                move.to_json() | {"mark": MARKS[after.verdict]} for move, after in self.choices
            ]
        if self.played is not None:
            fields["lost_after"] = turn and turn.lost_after
            fields["winnable_after"] = turn and turn.winnable_after
            fields["better"] = self.better and self.better.to_json()
            fields["auto_play"] = self.played.auto_play
        for name, other in (
            ("with_take_back", self.taking_back),
            ("without_auto_play", self.without_auto_play),
        ):
            if other:
                fields[name] = {"verdict": other.outcome.verdict, "move": other.move and other.move.to_json()}
        if self.deal and self.numbering and numbering_matters(self.deal, self.numbering):
            fields |= {"deal": deal_for_json(self.deal), "numbering": self.numbering}
        return fields | self.board.rules.in_record()


def hint(
    board: Board,
    limits: Limits | None = None,
    *,
    played: Moves | None = None,
    every_move: bool = False,
    auto_play: bool | None = None,
) -> Analysis:
    """Whether a game can still be won, and the next move. Following hint after hint ends in a win.

    `played` are moves made since `board`, and `auto_play` is as for `verify`. `every_move` also judges
    each legal move. The limits hold for each position searched.
    """
    check_type("board", board, Board, BoardError)
    auto_play = None if auto_play is None else switch("auto_play", auto_play)
    replay = None if played is None else game_so_far(board, played, auto_play)
    hinter = Hinter(Limits() if limits is None else limits, auto_play=has_auto_play(auto_play, replay))
    return analyse(hinter, board, replay, every_move=switch("every_move", every_move))


def has_auto_play(is_asked: bool | None, played: Replay | None) -> bool:
    """Moves that can be read only with automatic ones between them show which game the player has."""
    return bool(is_asked or (played and played.auto_play))


def analyse(
    hinter: Hinter, start: Board, played: Replay | None = None, *, every_move: bool = False
) -> Analysis:
    board = played.board if played else start
    hint = hinter.hint(board)
    choices = list(hinter.judge_moves(board, hint)) if every_move else None
    for move, after in choices or ():
        if hint.outcome.limit and after.length is not None:  # a choice's search won where the hint's gave up
            hint = Hint(after, move, after.length + 1)
    analysis = Analysis(board, played, hint, choices)
    if analysis.verdict != "unsolvable":
        return analysis

    if played:
        turns = turns_of(played.moves)
        positions = list(accumulate(turns, lambda at, turn: reduce(Board.play, turn, at), initial=start))
        analysis = analysis._replace(turning_point=(turn := hinter.turning_point(positions)))
        if turn.winnable_after is not None:
            last_chance = positions[turn.winnable_after]
            analysis = analysis._replace(last_chance=last_chance, better=hinter.hint(last_chance).move)
    if not (board.rules.take_back or board.rules.is_simon):
        kinder = replace(board, rules=replace(board.rules, take_back=True, base_rank=board.base))
        analysis = analysis._replace(taking_back=hinter.hint(kinder))
    elif hinter.auto_play and (plain := hinter.without_auto_play().hint(board)).move:
        analysis = analysis._replace(without_auto_play=plain)
    return analysis
