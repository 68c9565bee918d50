"""Solving boards and numbered deals."""

import time
from collections import deque
from collections.abc import Callable
from functools import lru_cache

from fcq.solver.deals import deal, deal_packed
from fcq.solver.kernel.engine import Engine
from fcq.solver.model.board import Board
from fcq.solver.model.checks import check_type
from fcq.solver.model.errors import BoardError, IllegalMoveError
from fcq.solver.model.numberings import check_deal
from fcq.solver.model.outcome import Grade, Outcome
from fcq.solver.model.settings import Goal, Limits, Settings
from fcq.solver.packing import pack_board, pack_moves, unpack_moves
from fcq.solver.results.record import Record, played_board
from fcq.solver.solving.certifying import certified
from fcq.solver.solving.fewest_cells import solve_with_fewest_cells
from fcq.solver.solving.grades import grade
from fcq.solver.solving.shared_limits import SharedLimits
from fcq.solver.solving.single_card import split_runs
from fcq.solver.weights.plans import plan_name_for, plan_of


class Solver:
    """Solves one board after another under the same settings, for one thread.

    A long search calls `poll` about ten times a second, and whatever that raises ends the search.
    """

    def __init__(self, settings: Settings, poll: Callable[[], object] | None = None) -> None:
        self.settings, self._poll = settings, poll
        rules = settings.rules
        self._engine = Engine(rules, settings.limits, plan_of(plan_name_for(rules)), settings.goal, poll)
        self._shared_limits = SharedLimits(settings.limits, poll)
        self._is_one_search = not (settings.fewest_cells or settings.single_card or settings.grade)

    def solve(self, board: Board) -> Outcome:
        if board.rules != self.settings.rules:
            raise BoardError("the board's rules are not the solver's")
        if self.settings.fewest_cells:
            self._shared_limits.begin()
            outcome = solve_with_fewest_cells(board, self.settings.goal, self._shared_limits)
        else:
            outcome = self._engine.solve(pack_board(board))
        if self.settings.single_card:
            outcome = _with_runs_split(played_board(board, outcome), outcome)
        if self.settings.grade:
            outcome = _graded(played_board(board, outcome), outcome)
        if self.settings.certify and outcome.verdict == "unsolvable":
            outcome = certified(played_board(board, outcome), outcome, self.settings, self._poll)
        return outcome

    def solve_deals(self, deals: range, pause_after: float) -> list[Outcome]:
        """Solve deals from the front: at least one, and no more once `pause_after` seconds have passed."""
        rules, numbering = self.settings.rules, self.settings.numbering
        is_compiled = self._is_one_search and not self.settings.certify and numbering == "microsoft"
        if deals and is_compiled and deals.step == 1:
            check_deal(deals[0], numbering)
            check_deal(deals[-1], numbering)
            return self._engine.solve_microsoft(deals.start, deals.stop, pause_after)
        pause_at = time.monotonic() + pause_after
        outcomes = []
        for number in deals:
            if self._is_one_search:
                outcome = self._engine.solve(deal_packed(number, rules, numbering))
                if self.settings.certify and outcome.verdict == "unsolvable":
                    outcome = certified(deal(number, rules, numbering), outcome, self.settings, self._poll)
            else:
                outcome = self.solve(deal(number, rules, numbering))
            outcomes.append(outcome)
            if time.monotonic() >= pause_at:
                break
        return outcomes


def _with_runs_split(board: Board, outcome: Outcome) -> Outcome:
    if outcome.packed_moves is None:
        return outcome
    split = pack_moves(split_runs(board, unpack_moves(board, outcome.packed_moves)))
    try:
        unpack_moves(board, split)
    except IllegalMoveError as error:
        return outcome._replace(verdict="failed", packed_moves=None, error=f"spelt out, {error}")
    return outcome._replace(packed_moves=split)


def _graded(board: Board, outcome: Outcome) -> Outcome:
    name, share = grade(pack_board(board), board.rules) if outcome.verdict == "solved" else (None, None)
    return outcome._replace(grade=Grade(name, share))


def solve(
    board: Board,
    limits: Limits | None = None,
    *,
    goal: Goal = "any",
    fewest_cells: bool = False,
    single_card: bool = False,
    grade: bool = False,
    certify: bool = False,
) -> Record:
    """Solve one board under its own rules. The record has the `verdict`, and a win's `moves`."""
    check_type("board", board, Board, BoardError)
    settings = Settings(
        rules=board.rules,
        limits=Limits() if limits is None else limits,
        goal=goal,
        fewest_cells=fewest_cells,
        single_card=single_card,
        grade=grade,
        certify=certify,
    )
    idle = _idle_solvers(settings)
    try:
        solver = idle.pop()
    except IndexError:
        solver = Solver(settings)
    outcome = solver.solve(board)
    idle.append(solver)
    return Record(settings, outcome, given=board)


@lru_cache(maxsize=8)
def _idle_solvers(settings: Settings) -> deque[Solver]:
    """Making a solver costs more than most boards. One in use is not here, so threads never share it."""
    return deque(maxlen=2)
