"""Solving boards and numbered deals."""

import time
from collections.abc import Callable

from fcq.solver.board import Board
from fcq.solver.deals import check_deal, deal_packed
from fcq.solver.errors import BoardError
from fcq.solver.kernel.engine import Engine
from fcq.solver.outcome import Outcome
from fcq.solver.packing import pack_board
from fcq.solver.plans import family_of, plan_of
from fcq.solver.record import Record
from fcq.solver.settings import Limits, Settings


class Solver:
    """Solves one board after another under the same settings, for one thread.

    A long search calls `poll` about ten times a second, and whatever that raises ends the search.
    """

    def __init__(self, settings: Settings, poll: Callable[[], object] | None = None) -> None:
        self.settings = settings
        self._engine = Engine(settings.rules, settings.limits, plan_of(family_of(settings.rules)), settings.goal, poll)

    def solve(self, board: Board) -> Outcome:
        if board.rules != self.settings.rules:
            raise BoardError("the board's rules are not the solver's")
        return self._engine.solve(pack_board(board))

    def solve_deals(self, deals: range, pause_after: float) -> list[Outcome]:
        """Solve deals from the front: at least one, and no more once `pause_after` seconds have passed."""
        rules, numbering = self.settings.rules, self.settings.numbering
        if deals and numbering == "microsoft" and deals.step == 1:
            check_deal(deals[0], numbering)
            check_deal(deals[-1], numbering)
            return self._engine.solve_microsoft(deals.start, deals.stop, pause_after)
        pause_at = time.monotonic() + pause_after
        outcomes = []
        for number in deals:
            outcomes.append(self._engine.solve(deal_packed(number, rules, numbering)))
            if time.monotonic() >= pause_at:
                break
        return outcomes


def solve(board: Board, limits: Limits | None = None) -> Record:
    """Solve one board under its own rules. The record has the `verdict`, and a win's `moves`."""
    settings = Settings(rules=board.rules, limits=limits or Limits())
    return Record(settings, Solver(settings).solve(board), given=board)
