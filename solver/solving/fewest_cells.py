"""The fewest cells that win a board. A win holds with more cells, and a loss with fewer."""

from fcq.solver.model.board import Board
from fcq.solver.model.outcome import FewestCells, Outcome
from fcq.solver.model.rules import MAX_CELLS
from fcq.solver.model.settings import Goal
from fcq.solver.solving.shared_limits import SharedLimits

GLANCE_STATES = 30_000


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
