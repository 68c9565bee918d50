"""Solving boards and numbered deals."""

import time
from collections.abc import Sequence

from fcq.solver import checker
from fcq.solver.deals import deal, deal_packed
from fcq.solver.kernel.engine import Engine
from fcq.solver.model.board import Board
from fcq.solver.model.errors import BoardError, IllegalMoveError
from fcq.solver.model.outcome import REFUTED, Batch, Grade, Outcome, Poll, Progress
from fcq.solver.model.ranges import COMPILED_NUMBERINGS, check_deals
from fcq.solver.model.settings import GOALS, Settings
from fcq.solver.packing import pack_board, pack_moves, unpack_moves
from fcq.solver.results.record import played_board
from fcq.solver.solving.fewest_cells import SharedLimits, solve_with_fewest_cells
from fcq.solver.solving.grades import grade
from fcq.solver.solving.single_card import split_runs
from fcq.solver.weights.plans import plan_name_for, plan_of


def check_loss(board: Board, proof: object, settings: Settings, poll: Poll = None) -> checker.Finding:
    """The checker gets the board as a record shows it. Of its game, only the family counts."""
    record = {
        "game": board.rules.family.name,
        "rules": board.rules.to_json(),
        "board": str(board),
        "proof": proof,
    }
    return checker.check(checker.read_claim(record), settings.certify_seconds, settings.certify_memory, poll)


def certified(board: Board, loss: Outcome, settings: Settings, poll: Poll) -> Outcome:
    status = check_loss(board, loss.proof and loss.proof.to_json(), settings, poll).status
    if status == "refuted":
        return loss._replace(verdict="failed", error=REFUTED, proof=None, certified=None)
    return loss._replace(certified=status == "confirmed")


class Solver:
    """Solves one board after another under the same settings, for one thread.

    A long search calls `poll` about ten times a second, and whatever that raises ends the search. The time
    that `poll` takes does not count against the limits.
    """

    def __init__(self, settings: Settings, poll: Poll = None) -> None:
        self.settings, self._poll = settings, poll
        rules = settings.rules
        self._engine = Engine(rules, settings.limits, plan_of(plan_name_for(rules)), settings.goal, poll)
        self._shared_limits = SharedLimits(settings.limits, poll)
        self._is_one_search = settings.options.keys() <= {*GOALS, "certify"}
        self._checking: tuple[Outcome, float] | None = None  # a loss, and when the checker was given it
        self.batch: Batch | None = None  # during `solve_deals`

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
            outcome = self.certify(board, outcome)
        return outcome

    def solve_within(self, board: Board, seconds: float) -> Outcome:
        """Like `solve`, with a lower limit on time than that of the settings."""
        limits = self.settings.limits
        self._engine.limit(limits.max_states, min(seconds, limits.max_seconds or seconds))
        try:
            return self.solve(board)
        finally:
            self._engine.limit(limits.max_states, limits.max_seconds)

    def solve_deals(self, deals: Sequence[int], pause_after: float) -> list[Outcome]:
        """Solve deals from the front: at least one, and no more once `pause_after` seconds have passed."""
        numbering, began = self.settings.numbering, time.monotonic()
        batch = self.batch = Batch(pause_after)
        try:
            if self._is_one_search and not self.settings.certify and numbering in COMPILED_NUMBERINGS:
                check_deals(deals, numbering)
                self._engine.solve_numbered(deals, numbering == "random", batch)
                return batch.outcomes
            for number in deals:
                batch.outcomes.append(self._solve_deal(number))
                if time.monotonic() - began >= batch.seconds:
                    break
            return batch.outcomes
        finally:
            self.batch = None

    def progress(self) -> Progress | None:
        """For `poll` to ask: how far the board in hand has come, if a search of it is running."""
        if self._checking:
            loss, since = self._checking
            return Progress((loss.seconds or 0) + time.monotonic() - since, loss.states or 0, 0, "certifying")
        if self.settings.fewest_cells:
            return self._shared_limits.progress()
        return self._engine.progress()

    def _solve_deal(self, number: int) -> Outcome:
        rules, numbering = self.settings.rules, self.settings.numbering
        if not self._is_one_search:
            return self.solve(deal(number, rules, numbering))
        outcome = self._engine.solve(deal_packed(number, rules, numbering))
        if self.settings.certify and outcome.verdict == "unsolvable":
            return self.certify(deal(number, rules, numbering), outcome)
        return outcome

    def certify(self, board: Board, loss: Outcome) -> Outcome:
        """A loss with no proof is found again first, since the checker is far quicker with one."""
        board = played_board(board, loss)
        if loss.proof is None and board.rules == self.settings.rules:
            found = self._search_again(board)
            if found.verdict == "solved":
                return loss._replace(verdict="failed", error=REFUTED, certified=None)
            loss = loss._replace(proof=found.proof)
        self._checking = loss, time.monotonic()
        try:
            return certified(board, loss, self.settings, self._poll)
        finally:
            self._checking = None

    def _search_again(self, board: Board) -> Outcome:
        """Within the checker's time. The limits of the job's last pass may be too low to find it."""
        limits = self.settings.limits
        self._engine.limit(None, self.settings.certify_seconds)
        try:
            return self._engine.solve(pack_board(board))
        finally:
            self._engine.limit(limits.max_states, limits.max_seconds)


def _with_runs_split(board: Board, outcome: Outcome) -> Outcome:
    if outcome.packed_moves is None:
        return outcome
    split = pack_moves(split_runs(board, unpack_moves(board, outcome.packed_moves)), board.base)
    try:
        unpack_moves(board, split)
    except IllegalMoveError as error:
        return outcome._replace(verdict="failed", packed_moves=None, error=f"spelt out, {error}")
    return outcome._replace(packed_moves=split)


def _graded(board: Board, outcome: Outcome) -> Outcome:
    name, share = grade(pack_board(board), board.rules) if outcome.verdict == "solved" else (None, None)
    return outcome._replace(grade=Grade(name, share))
