"""Tune the search's weights for each family of games, with CMA-ES, and write them to solver/weights.

Each quick search is tuned on the winnable deals that the ones before it fail at, and the complete
search on those that all fail at. The deals are numbered from five billion, away from every benchmark.
"""

import itertools
import json
import math
import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

import click
import cma

from fcq.solver.deals import deal_packed
from fcq.solver.kernel.engine import Engine
from fcq.solver.plans import FOLDER, Weights, plan_of
from fcq.solver.rules import Rules
from fcq.solver.settings import Limits

FIRST_DEAL = 5_000_000_000
POPULATION = 24
GENERATIONS = 100
MOST_BOARDS = 5000
FAILURE = 3  # a failed search costs this many times its states, for the searches that must follow
COMPLETE_STATES = 10_000
# These weights are multiplied by a rank or a count, so they move in smaller steps.
FINE_ENDINGS = ("step", "_rank", "_by", "_ahead", "uneven", "_over_low", "_over_many", "deep", "tops")

Board = tuple[Rules, bytes]
Cost = Callable[[Weights, list[Board], int], float]


class Family(NamedTuple):
    games: list[Rules]
    states: list[int]  # of each quick search
    repeat: int = 0  # run them all again with this many times the states


FAMILIES = {
    "freecell": Family([Rules()], [80, 100, 130, 170, 220, 300], 3),
    "three_cells": Family([Rules(cells=3)], [150, 200, 300, 500]),
    "few_cells": Family([Rules(cells=2), Rules(cells=1), Rules(columns=6)], [300, 500]),
    "forecell": Family([Rules.of("forecell")], [150, 300]),
    "bakers_game": Family([Rules.of("bakers_game")], [200, 400]),
    "seahaven_towers": Family([Rules.of("seahaven"), Rules.of("eight_off")], [150, 300]),
    "streets_and_alleys": Family(
        [Rules.of("streets_and_alleys"), Rules.of("beleaguered_castle")], [400, 800]
    ),
    "bakers_dozen": Family([Rules.of("bakers_dozen"), Rules.of("good_measure")], [200, 400]),
    "two_decks": Family([Rules.of("der_katzenschwanz"), Rules.of("die_schlange")], [400, 800]),
    "simple_simon": Family([Rules.of("simple_simon")], [400, 800]),
}


def hard_boards(name: str, restarts: list[tuple[Weights, int]], effort: float) -> Iterator[Board]:
    """Winnable boards that these quick searches fail at, until `effort` states are spent on finding them."""
    limits = Limits(max_states=3 * COMPLETE_STATES)
    games = FAMILIES[name].games
    sieves = {rules: Engine(rules, limits, restarts, None) for rules in games}
    judges = {rules: Engine(rules, limits, *plan_of(name)) for rules in games}
    for number, rules in zip(itertools.count(FIRST_DEAL), itertools.cycle(games)):
        if effort < 0:
            return
        board = deal_packed(number, rules, "microsoft")
        outcome = sieves[rules].solve(board)
        effort -= outcome.states or 0
        if outcome.verdict != "solved":
            outcome = judges[rules].solve(board)
            effort -= outcome.states or 0
            if outcome.verdict == "solved":
                yield rules, board


def quick_cost(weights: Weights, boards: list[Board], states: int) -> float:
    engines = {rules: Engine(rules, Limits(), [(weights, states)], None) for rules in dict(boards)}
    outcomes = [engines[rules].solve(board) for rules, board in boards]
    total = sum((one.states or 0) if one.verdict == "solved" else FAILURE * states for one in outcomes)
    return total / len(boards)


def complete_cost(weights: Weights, boards: list[Board], states: int) -> float:
    engines = {rules: Engine(rules, Limits(max_states=states), [], weights) for rules in dict(boards)}
    return sum(math.log(engines[rules].solve(board).states or 1) for rules, board in boards) / len(boards)


def step_of(name: str) -> int:
    return 4 if name.endswith(FINE_ENDINGS) else 15 if "card" in name or "over_" in name else 35


def tune(starts: list[Weights], boards: list[Board], cost: Cost, states: int, effort: float) -> Weights:
    """Improve the best of these weights for about `effort` states, on a new sample each generation."""
    searches = 1.5 * effort / (POPULATION * states)
    sample_size = min(len(boards), max(10, int(searches / GENERATIONS)))
    check = boards[: 20 * sample_size]
    before, start = min(((cost(one, check, states), one) for one in starts), key=lambda pair: pair[0])

    def weights_at(point: list[float]) -> Weights:
        return {name: round(start[name] + x * step_of(name)) for name, x in zip(start, point, strict=True)}

    options = {"popsize": POPULATION, "seed": 1, "verbose": -9, "CMA_diagonal": True}
    strategy = cma.CMAEvolutionStrategy([0.0] * len(start), 1.0, options)
    samples = random.Random(1)
    means = []
    for _ in range(min(GENERATIONS, int(searches / sample_size) + 1)):
        sample = samples.sample(boards, sample_size)
        points = strategy.ask()
        strategy.tell(points, [cost(weights_at(point), sample, states) for point in points])
        means.append(strategy.mean.copy())
    last = means[-(len(means) // 5 + 1) :]  # their average is steadier than any one of them
    tuned = weights_at(sum(last) / len(last))
    after = cost(tuned, check, states)
    click.echo(f"  {states} states, {len(boards)} boards: cost {before:.2f} -> {after:.2f}")
    return tuned if after < before else start


def tune_family(name: str, effort: float) -> None:
    family, old = FAMILIES[name], plan_of(name)
    restarts: list[tuple[Weights, int]] = []
    # Weights that are already known, this family's or FreeCell's, are the best places to start.
    kin = [old] if family.games[0].is_simon else [old, plan_of("freecell")]
    known = [weights for plan in kin for weights in (plan.complete, *(one for one, _ in plan.restarts[:6]))]

    def tune_next(cost: Cost, states: int) -> Weights:
        boards = list(itertools.islice(hard_boards(name, restarts, effort / 3), MOST_BOARDS))
        known.append(tune(known, boards, cost, states, effort))
        return known[-1]

    for states in family.states:
        restarts.append((tune_next(quick_cost, states), states))
    complete = tune_next(complete_cost, COMPLETE_STATES)

    schedule = list(enumerate(family.states))
    schedule += [(index, states * family.repeat) for index, states in schedule if family.repeat]
    sets = [*(weights for weights, _ in restarts), complete]
    rows = ",\n".join(f'    "{weight}": {[one[weight] for one in sets]}' for weight in complete)
    text = f'{{\n  "restarts": {json.dumps(schedule)},\n  "weights": {{\n{rows}\n  }}\n}}\n'
    (FOLDER / f"{name}.json").write_text(text)
    plan_of.cache_clear()


@click.command(help=__doc__)
@click.argument("families", nargs=-1, type=click.Choice(list(FAMILIES)))
@click.option("--effort", default=50.0, show_default=True, help="Millions of states for each set of weights.")
def main(families: tuple[str, ...], effort: float) -> None:
    for name in families or FAMILIES:
        click.echo(name)
        tune_family(name, effort * 1e6)


if __name__ == "__main__":
    main()
