"""All that is reported about one board."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from fcq.solver.deals import deal
from fcq.solver.model.automatic import is_automatic, play_turn, send_home
from fcq.solver.model.board import Board
from fcq.solver.model.errors import IllegalMoveError
from fcq.solver.model.moves import FOUNDATION, Move, Place
from fcq.solver.model.outcome import Outcome, Proof, Verdict
from fcq.solver.model.ranges import deal_for_json
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Settings
from fcq.solver.packing import moves_as_json, pack_moves, unpack_moves
from fcq.solver.version import VERSION

# A win, as it is played in a program that makes automatic moves.
#
# That game runs ahead of the plain one. It has the same position, but for some cards at the tops of the
# columns and in the cells that are gone: they are home already. Their own moves are left out. No other card
# needs them, unless cards may be taken back.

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


@dataclass
class Record:
    """The outcome for a file (`source` and `given`, its board) or for a numbered `deal`.

    The board is dealt and the moves are unpacked only when asked for: both cost more than most searches.
    """

    settings: Settings
    outcome: Outcome
    source: str | None = None
    deal: int | None = None
    given: Board | None = None
    version: str = VERSION
    job: str | None = None  # only in a report of several jobs
    auto_play: bool = False  # whether the moves are those of a program that makes some by itself

    @property
    def verdict(self) -> Verdict:
        return self.outcome.verdict

    @cached_property
    def board(self) -> Board | None:
        """The position that was solved; None for a file whose board was not kept."""
        board = self.given
        if board is None and self.deal is not None:
            board = deal(self.deal, self.settings.rules, self.settings.numbering)
        return board and played_board(board, self.outcome)

    @cached_property
    def moves(self) -> list[Move] | None:
        """The solution, if there is one and it was kept."""
        return self._plain_moves if self.auto_moves is None else self.auto_moves

    @cached_property
    def auto_moves(self) -> list[Move] | None:
        """None unless `auto_play` was asked for, and the solution can be played so."""
        if not self.auto_play or self.board is None or self._plain_moves is None:
            return None
        return auto_played(self.board, self._plain_moves)

    @cached_property
    def _plain_moves(self) -> list[Move] | None:
        packed = self.outcome.packed_moves
        return None if packed is None or self.board is None else unpack_moves(self.board, packed)

    @property
    def rules(self) -> Rules:
        """Those that the board was played by."""
        rules = self.given.rules if self.given else self.settings.rules
        return replace(rules, cells=cells) if isinstance(cells := self.outcome.cells, int) else rules

    @property
    def shown(self) -> Outcome:
        """The outcome for the moves that are given. Automatic ones can make a shortest win longer."""
        if not (self.auto_play and (proved := self.outcome.optimality) and self.auto_moves):
            return self.outcome
        return self.outcome._replace(packed_moves=pack_moves(self.auto_moves)).with_lower_bound(
            proved.lower_bound
        )

    def fields(self) -> dict[str, Any]:
        """The record without its board, moves and proof."""
        outcome, rules = self.shown, self.rules
        fields: dict[str, Any] = {
            "source": self.source,
            "deal": deal_for_json(self.deal),
            "numbering": None if self.deal is None else self.settings.numbering,
            "game": rules.game,
            "rules": rules.to_json(),
            "verdict": outcome.verdict,
            "limit": outcome.limit,
            "states": outcome.states,
            "seconds": None if outcome.seconds is None else round(outcome.seconds, 7),
            "version": self.version,
        }
        if outcome.verdict == "failed":
            fields["error"] = outcome.error
        if findings := outcome.extra:
            fields |= findings
            fields.pop("cells", None)  # the rules say it
        if self.auto_play and outcome.optimality:
            fields["optimal_counts"] = "all moves, automatic ones included"
        if rules.caveat:
            fields["note"] = rules.caveat
        if outcome.certified is not None:
            fields["certified"] = outcome.certified
        if self.job is not None:
            fields["job"] = self.job
        return fields

    def to_json(self) -> dict[str, Any]:
        moves = None if self.moves is None else [move.to_json() for move in self.moves]
        fields = self._fields_and_board() | {"moves": moves}
        if self.auto_play and moves is not None:
            fields["auto_play"] = self.auto_moves is not None
        if self.verdict == "unsolvable":
            fields["proof"] = self.outcome.proof and self.outcome.proof.to_json()
        return fields

    def to_json_text(self) -> str:
        """`json.dumps(self.to_json())`, faster because each distinct move or proof is encoded only once."""
        if self.auto_play:
            return json.dumps(self.to_json())
        packed = self.outcome.packed_moves
        moves = "null" if packed is None or self.board is None else moves_as_json(self.board, packed)
        proof = _proof_text(self.outcome.proof) if self.outcome.verdict == "unsolvable" else ""
        return f'{json.dumps(self._fields_and_board())[:-1]}, "moves": {moves}{proof}}}'

    def _fields_and_board(self) -> dict[str, Any]:
        return self.fields() | {"board": self.board and str(self.board)}


def played_board(board: Board, outcome: Outcome) -> Board:
    """The board that an outcome is about, which has other cells if the fewest were looked for."""
    return board.with_cells(outcome.cells) if isinstance(outcome.cells, int) else board


@lru_cache(maxsize=1024)
def _proof_text(proof: Proof | None) -> str:
    return f', "proof": {json.dumps(proof and proof.to_json())}'
