"""All that is reported about one board."""

import json
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from fcq.solver.deals import deal
from fcq.solver.model.board import Board
from fcq.solver.model.moves import Move
from fcq.solver.model.outcome import Outcome, Proof, Verdict
from fcq.solver.model.ranges import deal_for_json
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Settings
from fcq.solver.packing import moves_as_json, pack_moves, unpack_moves
from fcq.solver.results.auto_play import auto_played
from fcq.solver.version import VERSION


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
        if not (self.auto_play and (proved := self.outcome.optimality) and self.auto_moves and self.board):
            return self.outcome
        packed = pack_moves(self.auto_moves, self.board.base)
        return self.outcome._replace(packed_moves=packed).with_lower_bound(proved.lower_bound)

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
