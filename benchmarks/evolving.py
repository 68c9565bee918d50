"""Tunes the two sets of weights that score whole positions, with CMA-ES, for `tune.py`."""

import itertools
import random
import warnings
from collections.abc import Iterator
from statistics import fmean, stdev
from typing import Literal, NamedTuple

from fcq.solver.deals import deal_packed
from fcq.solver.kernel.engine import Engine
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Limits
from fcq.solver.weights.plans import Plan, Weights

with warnings.catch_warnings(action="ignore"):  # cma misses matplotlib
    import cma

Kind = Literal["complete", "short"]
POPULATION = 12
GENERATIONS = 30
MOST_PUZZLES = 4000
LIMITS = Limits(max_states=50_000)
FAILURE = 3 * 50_000  # what an undecided deal counts for
BEAM_WIDTH = 8
FEWEST_EXAMINED = 30
STANDARD_ERRORS = 3  # by which a gain must stand out from luck
# These weights are multiplied by a rank or a count, so they move in smaller steps.
FINE_ENDINGS = ("step", "_rank", "_by", "_ahead", "uneven", "_over_low", "_over_many", "deep", "tops")


class Puzzle(NamedTuple):
    rules: Rules
    board: bytes
    win: bytes
    states: int  # that it took at first


def costs_of(kind: Kind, plan: Plan, puzzles: list[Puzzle]) -> Iterator[tuple[int, int]]:
    """For each puzzle, what is to be lowered and the states that were spent."""
    plan = plan._replace(quick_states=0, width=BEAM_WIDTH)
    games = {puzzle.rules for puzzle in puzzles}
    engines = {rules: Engine(rules, LIMITS, plan, "short" if kind == "short" else "any") for rules in games}
    for rules, board, win, _ in puzzles:
        outcome = engines[rules].solve(board, win if kind == "short" else None)
        states = outcome.states or 0
        yield (outcome.length or 0) if kind == "short" else FAILURE if outcome.limit else states, states


def puzzles_for(kind: Kind, plan: Plan, games: list[Rules], first_deal: int, states: float) -> list[Puzzle]:
    """Won deals, for so many states. Those of the complete searches have outlasted a brief quick one."""
    brief = plan._replace(quick_states=min(plan.quick_states, 500))
    engines = {rules: Engine(rules, LIMITS, brief) for rules in games}
    puzzles: list[Puzzle] = []
    for number, rules in zip(itertools.count(first_deal), itertools.cycle(games)):
        board = deal_packed(number, rules, "microsoft")
        outcome = engines[rules].solve(board)
        states -= outcome.states or 0
        if outcome.packed_moves and (kind == "short" or (outcome.states or 0) > brief.quick_states):
            puzzle = Puzzle(rules, board, outcome.packed_moves, 0)
            ((_, spent),) = costs_of(kind, plan, [puzzle])
            puzzles.append(puzzle._replace(states=spent))
            states -= spent
        if len(puzzles) == MOST_PUZZLES or (states < 0 and len(puzzles) > 1):
            break
    return puzzles


def step_of(name: str) -> int:
    return 4 if name.endswith(FINE_ENDINGS) else 15 if "card" in name or "over_" in name else 40


def evolved(kind: Kind, plan: Plan, games: list[Rules], first_deal: int, states: float) -> Weights | None:
    """Better weights than the plan's, for about so many states; or None, unless other deals confirm it."""
    puzzles = puzzles_for(kind, plan, games, first_deal, states / 4)
    lessons, examination = puzzles[::2], puzzles[1::2]
    start: Weights = getattr(plan, kind)

    def weights_at(point: list[float]) -> Weights:
        return {name: round(start[name] + x * step_of(name)) for name, x in zip(start, point, strict=True)}

    def costs(weights: Weights, some: list[Puzzle]) -> list[int]:
        changed = plan._replace(short=weights) if kind == "short" else plan._replace(complete=weights)
        return [cost for cost, _ in costs_of(kind, changed, some)]

    searches = states / 2 / fmean(puzzle.states for puzzle in lessons) / POPULATION
    sample_size = min(len(lessons), max(4, round(searches / GENERATIONS)))
    options = {"popsize": POPULATION, "seed": 1, "verbose": -9, "CMA_diagonal": True}
    strategy, chance = cma.CMAEvolutionStrategy([0.0] * len(start), 0.5, options), random.Random(1)
    for _ in range(round(searches / sample_size) + 1):
        sample, points = chance.sample(lessons, sample_size), strategy.ask()
        strategy.tell(points, [fmean(costs(weights_at(point), sample)) for point in points])
    tuned = weights_at(strategy.mean)
    return tuned if is_clear_gain(costs(start, examination), costs(tuned, examination)) else None


def is_clear_gain(before: list[int], after: list[int]) -> bool:
    gains = [old - new for old, new in zip(before, after, strict=True)]
    return len(gains) >= FEWEST_EXAMINED and fmean(gains) > STANDARD_ERRORS * stdev(gains) / len(gains) ** 0.5
