"""Tune the search's weights of each plan, with CMA-ES, and write them to solver/weights.

Each quick search is tuned on the winnable deals that the ones before it fail at, the complete search on
those that all of them fail at, and the beam on the lengths of ordinary wins. Tuning starts from the
weights that are there. The deals are numbered from five billion, away from every benchmark.
"""

import itertools
import json
import random
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from fcq.solver.deals import deal_packed
from fcq.solver.kernel.engine import Engine
from fcq.solver.model.families import SIMON_FAMILY
from fcq.solver.model.outcome import Outcome
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Goal, Limits
from fcq.solver.weights.plans import FOLDER, Plan, Weights, plan_of

with warnings.catch_warnings(action="ignore"):  # cma misses matplotlib
    import cma

FIRST_DEAL = 5_000_000_000
POPULATION = 24
GENERATIONS = 120
MOST_BOARDS = 8000
FAILURE = 4  # a failed search costs this many times the usual states, for the searches that must follow
COMPLETE_STATES = 100_000  # a complete search takes many thousands to reach any win
BEAM_WIDTH = 8
OBVIOUS = -700  # a step that lowers the score this much needs no rivals; more would cost wins
# These weights are multiplied by a rank or a count, so they move in smaller steps.
FINE_ENDINGS = ("step", "_rank", "_by", "_ahead", "uneven", "_over_low", "_over_many", "deep", "tops")


class Recipe(NamedTuple):
    games: list[Rules]
    stall_limits: list[int]  # of each quick search
    selective: int = 0  # how many of them, from the first, leave some steps out
    repeats: tuple[int, ...] = ()  # run them all again, with noise, with so many times the stall limit


RECIPES = {
    "freecell": Recipe([Rules()], [16, 18, 20, 24, 28, 34, 42, 52, 66, 84, 110, 150], 10, (4,)),
    "three_cells": Recipe([Rules(cells=3)], [25, 35, 50, 70, 100, 150], 4, (4,)),
    "few_cells": Recipe([Rules(cells=2), Rules(cells=1), Rules(columns=6)], [60, 100, 160, 250]),
    "forecell": Recipe([Rules.of("forecell")], [40, 100]),
    "bakers_game": Recipe([Rules.of("bakers_game")], [60, 120]),
    "seahaven_towers": Recipe([Rules.of("seahaven"), Rules.of("eight_off")], [40, 100]),
    "streets_and_alleys": Recipe([Rules.of("streets_and_alleys"), Rules.of("citadel")], [100, 200, 400]),
    "bakers_dozen": Recipe([Rules.of("bakers_dozen"), Rules.of("good_measure")], [50, 100, 200]),
    "two_decks": Recipe(
        [Rules.of("der_katzenschwanz"), Rules.of("die_schlange")],
        [40, 70, 120, 200],
        2,
        (*[2] * 10, *[8] * 4),
    ),
    "simple_simon": Recipe([Rules.of("simple_simon")], [100, 150, 250, 400], 0, (4,)),
}


class Puzzle(NamedTuple):
    rules: Rules
    board: bytes
    win: bytes


Cost = Callable[[Weights, list[Puzzle]], float]


def outcomes_of(plan: Plan, puzzles: list[Puzzle], limits: Limits, goal: Goal = "any") -> list[Outcome]:
    engines = {rules: Engine(rules, limits, plan, goal) for rules in {puzzle.rules for puzzle in puzzles}}
    return [engines[rules].solve(board, None if goal == "any" else win) for rules, board, win in puzzles]


def usual_states(stall_limit: int) -> int:
    return 20 + 2 * stall_limit


def quick_cost(stall_limit: int, weights: Weights, puzzles: list[Puzzle]) -> float:
    outcomes = outcomes_of(Plan([(weights, stall_limit)]), puzzles, Limits())
    failures = sum(one.verdict != "solved" for one in outcomes)
    return (sum(one.states or 0 for one in outcomes) + failures * FAILURE * usual_states(stall_limit)) / len(
        puzzles
    )


def complete_cost(weights: Weights, puzzles: list[Puzzle]) -> float:
    outcomes = outcomes_of(Plan([], weights, first_turn=0), puzzles, Limits(max_states=COMPLETE_STATES))
    total = sum(COMPLETE_STATES * FAILURE if one.limit else one.states or 0 for one in outcomes)
    return total / len(puzzles)


def beam_cost(weights: Weights, puzzles: list[Puzzle]) -> float:
    outcomes = outcomes_of(Plan([], short=weights, width=BEAM_WIDTH), puzzles, Limits(), "short")
    return sum(one.length or 0 for one in outcomes) / len(puzzles)


def hard_puzzles(
    name: str, restarts: list[tuple[Weights, int]], numbers: Iterator[int], effort: float
) -> Iterator[Puzzle]:
    """Winnable deals that these quick searches fail at, until `effort` states are spent on finding them."""
    limits, games = Limits(max_states=COMPLETE_STATES // 2), RECIPES[name].games
    sieves = {rules: Engine(rules, limits, Plan(restarts)) for rules in games}
    judges = {rules: Engine(rules, limits, plan_of(name)) for rules in games}
    for number, rules in zip(numbers, itertools.cycle(games)):
        if effort < 0:
            return
        board = deal_packed(number, rules, "microsoft")
        outcome = sieves[rules].solve(board)
        effort -= outcome.states or 0
        if outcome.verdict != "solved":
            outcome = judges[rules].solve(board)
            effort -= outcome.states or 0
            if outcome.packed_moves:
                yield Puzzle(rules, board, outcome.packed_moves)


def step_of(name: str) -> int:
    return 4 if name.endswith(FINE_ENDINGS) else 15 if "card" in name or "over_" in name else 40


def tune(starts: list[Weights], puzzles: list[Puzzle], cost: Cost, states: int, effort: float) -> Weights:
    """Improve the best of these weights for about `effort` states, on a new sample each generation."""
    searches = 1.5 * effort / (POPULATION * states)
    sample_size = min(len(puzzles), max(6, int(searches / GENERATIONS)))
    check = puzzles[: min(15 * sample_size, int(4 * searches / len(starts)) + 20)]
    before, start = min(((cost(one, check), one) for one in starts), key=lambda pair: pair[0])
    names = [name for name in start if name not in ("selective", "obvious")]

    def weights_at(point: list[float]) -> Weights:
        return start | {
            name: round(start[name] + x * step_of(name)) for name, x in zip(names, point, strict=True)
        }

    options = {"popsize": POPULATION, "seed": 1, "verbose": -9, "CMA_diagonal": True}
    strategy = cma.CMAEvolutionStrategy([0.0] * len(names), 0.8, options)
    samples = random.Random(1)
    means = []
    for _ in range(min(GENERATIONS, int(searches / sample_size) + 1)):
        sample = samples.sample(puzzles, sample_size)
        points = strategy.ask()
        strategy.tell(points, [cost(weights_at(point), sample) for point in points])
        means.append(strategy.mean.copy())
    last = means[-(len(means) // 4 + 1) :]  # their average is steadier than any one of them
    tuned = weights_at(sum(last) / len(last))
    after = cost(tuned, check)
    click.echo(f"  about {states} states, {len(puzzles)} deals: {before:.2f} -> {after:.2f}")
    return tuned if after < before else start


def tune_plan(name: str, effort: float, folder: Path) -> None:
    recipe, old = RECIPES[name], plan_of(name)
    is_simon = recipe.games[0].family is SIMON_FAMILY
    # Weights that are already known, this plan's or FreeCell's, are the best places to start.
    kin = [old] if is_simon else [old, plan_of("freecell")]
    every = (one for plan in kin for one in (plan.complete, plan.short, *(one for one, _ in plan.restarts)))
    known = list({json.dumps(weights): weights for weights in every if weights}.values())
    numbers = itertools.count(FIRST_DEAL)
    restarts: list[tuple[Weights, int]] = []
    puzzles: list[Puzzle] = []

    def tune_next(cost: Cost, states: int, is_selective: bool = False) -> Weights:
        more = hard_puzzles(name, restarts, numbers, effort / 3)
        puzzles.extend(itertools.islice(more, MOST_BOARDS - len(puzzles)))
        mode = {} if is_simon else {"selective": int(is_selective), "obvious": OBVIOUS}
        known.append(tune([weights | mode for weights in known], puzzles, cost, states, effort))
        return known[-1]

    trial = list(itertools.islice(hard_puzzles(name, [], numbers, effort), 10))
    beams = outcomes_of(old._replace(width=BEAM_WIDTH), trial, Limits(), "short")
    short = tune_next(beam_cost, 2 * sum(one.states or 0 for one in beams) // len(beams))
    for index, stall_limit in enumerate(recipe.stall_limits):
        weights = tune_next(
            partial(quick_cost, stall_limit), usual_states(stall_limit), index < recipe.selective
        )
        restarts.append((weights, stall_limit))
        outcomes = outcomes_of(Plan(restarts[-1:]), puzzles, Limits())
        puzzles[:] = [puzzle for puzzle, one in zip(puzzles, outcomes, strict=True) if one.limit]
    complete = tune_next(complete_cost, COMPLETE_STATES // 4)
    save(name, [*(weights for weights, _ in restarts), complete, short], folder)


def save(name: str, sets: list[Weights], folder: Path) -> None:
    recipe = RECIPES[name]
    schedule = list(enumerate(recipe.stall_limits))
    schedule += [(index, stall_limit * times) for times in recipe.repeats for index, stall_limit in schedule]
    rows = ",\n".join(f'    "{weight}": {[one[weight] for one in sets]}' for weight in sets[0])
    text = f'{{\n  "restarts": {json.dumps(schedule)},\n  "weights": {{\n{rows}\n  }}\n}}\n'
    (folder / f"{name}.json").write_text(text)
    plan_of.cache_clear()


@click.command(help=__doc__)
@click.argument("plans", nargs=-1, type=click.Choice(list(RECIPES)))
@click.option("--effort", default=50.0, show_default=True, help="Millions of states for each set of weights.")
@click.option("--folder", type=Path, default=FOLDER, help="Write the weights here instead.")
def main(plans: tuple[str, ...], effort: float, folder: Path) -> None:
    for name in plans or RECIPES:
        click.echo(name)
        tune_plan(name, effort * 1e6, folder)


if __name__ == "__main__":
    main()
