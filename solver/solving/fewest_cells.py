"""The fewest cells that win a board. A win holds with more cells, and a loss with fewer."""

import time

from fcq.solver.kernel.core.budget import be_frugal
from fcq.solver.kernel.engine import Engine
from fcq.solver.model.board import Board
from fcq.solver.model.outcome import FewestCells, Outcome, Poll, Progress
from fcq.solver.model.rules import MAX_CELLS, Rules
from fcq.solver.model.settings import Goal, Limits
from fcq.solver.packing import pack_board
from fcq.solver.weights.plans import plan_name_for, plan_of

MOMENT = 1e-9
BYTES_A_STATE = 64  # roughly what an idle engine holds on to, for each state of its largest search
IDLE_SHARE = 8  # idle engines may hold one part in so many of the memory limit
GLANCE_STATES = 30_000


class SharedLimits:
    """Counts what its searches spend on a board, and keeps their engines for the next while there is room."""

    def __init__(self, limits: Limits, poll: Poll = None) -> None:
        self._limits, self._poll = limits, poll
        self._engines: dict[tuple[Rules, Goal], tuple[Engine, int]] = {}  # each with the bytes it holds
        self._running: Engine | None = None
        self.begin()

    def begin(self) -> None:
        """Start on a new board."""
        self._states, self._started = 0, time.monotonic()

    def search(
        self, board: Board, goal: Goal = "any", win: bytes | None = None, most_states: int | None = None
    ) -> Outcome:
        """Search with what is left of the limits. The outcome's cost is that of the whole board so far."""
        self._poll_uncounted()
        limits, rules = self._limits, board.rules
        engine, held = self._engines.pop((rules, goal), (None, 0))
        engine = engine or Engine(rules, limits, plan_of(plan_name_for(rules)), goal, self._poll_uncounted)
        states_left = None if limits.max_states is None else limits.max_states - self._states
        caps = [cap for cap in (states_left, most_states) if cap is not None]
        seconds_left = limits.max_seconds and max(limits.max_seconds - self._seconds(), MOMENT)
        engine.limit(min(caps, default=None), seconds_left)
        self._running = engine
        try:
            outcome = engine.solve(pack_board(board), win)
        finally:
            self._running = None
        self._states += outcome.states or 0
        held = max(held, (outcome.states or 0) * BYTES_A_STATE)
        if held + sum(other for _, other in self._engines.values()) <= limits.max_memory // IDLE_SHARE:
            self._engines[rules, goal] = engine, held
        else:
            del engine
            be_frugal()
        return self.costed(outcome)

    def costed(self, outcome: Outcome) -> Outcome:
        return outcome._replace(states=self._states, seconds=round(self._seconds(), 6))

    def progress(self) -> Progress | None:
        found = self._running.progress() if self._running else None
        return found and found._replace(seconds=self._seconds(), states=self._states + found.states)

    def _poll_uncounted(self) -> None:
        if self._poll:
            before = time.monotonic()
            self._poll()
            self._started += time.monotonic() - before

    def _seconds(self) -> float:
        return time.monotonic() - self._started


def solve_with_fewest_cells(board: Board, goal: Goal, shared: SharedLimits) -> Outcome:
    """The outcome with the fewest cells that won; its `cells` says how many those were."""
    lower_bound = sum(card is not None for card in board.cells)
    best: tuple[int, Outcome] | None = None
    # A glance at each number first, so that one hard proof cannot use up the limits before any win.
    for cells in range(lower_bound, MAX_CELLS + 1):
        outcome = shared.search(board.with_cells(cells), most_states=GLANCE_STATES)
        if outcome.verdict == "unsolvable":
            lower_bound = cells + 1
        elif outcome.verdict != "undecided":
            best = cells, outcome
            break

    for cells in reversed(range(lower_bound, best[0] if best else MAX_CELLS + 1)):
        outcome = shared.search(board.with_cells(cells))
        if outcome.verdict == "unsolvable":
            lower_bound = cells + 1
        if outcome.verdict in ("unsolvable", "undecided"):
            break
        best = cells, outcome

    cells, outcome = best or (MAX_CELLS, outcome)
    if goal != "any" and outcome.verdict != "failed":
        outcome = _shorten(board.with_cells(cells), outcome, goal, shared)
    fewest = cells if outcome.verdict == "solved" and cells == lower_bound else None
    return shared.costed(outcome)._replace(fewest_cells=FewestCells(fewest, lower_bound, cells))


def _shorten(board: Board, outcome: Outcome, goal: Goal, shared: SharedLimits) -> Outcome:
    if outcome.packed_moves is not None:
        return shared.search(board, goal, win=outcome.packed_moves)
    return outcome.with_lower_bound(None) if goal == "optimal" else outcome
