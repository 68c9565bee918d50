"""Make the weights in solver/weights again. The same command always writes the same files.

The weights that score positions start from those that are there, and are replaced for as long as that gives
a clear gain. Then each plan's policy is learnt from nothing, by self-play. The deals are numbered from five
billion, away from every benchmark.
"""

import itertools
import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
from evolving import evolved

from fcq.solver.deals import deal_packed
from fcq.solver.kernel.families import classes_for
from fcq.solver.kernel.games.game import Policy
from fcq.solver.kernel.search.rollouts import SelfPlay
from fcq.solver.model.rules import Rules
from fcq.solver.weights.plans import FOLDER, Plan, plan_of

FIRST_DEAL = 5_000_000_000
STATES = 6_000_000  # for each try at a set of weights


class Recipe(NamedTuple):
    games: list[Rules]
    deals: int
    move_cost: float = 1.015  # more gives shorter wins, and takes more states to find them


def named(*games: str) -> list[Rules]:
    return [Rules.of(game) for game in games]


RECIPES = {
    "simple_simon": Recipe([*named("simple_simon") * 4, Rules.of("simple_simon", cells=1)], 100_000),
    "freecell": Recipe([Rules()], 2_400_000),
    "two_decks": Recipe(named("der_katzenschwanz", "die_schlange"), 100_000, 1.03),
    "double_freecell": Recipe(
        [
            Rules(decks=2, columns=10, cells=6),
            Rules(decks=2, columns=13, cells=4),
            Rules(decks=2, columns=18, cells=0),
            Rules(decks=2, columns=13, cells=2, built_by="rank"),
        ],
        100_000,
        1.03,
    ),
    "three_cells": Recipe([Rules(cells=3)], 400_000),
    "few_cells": Recipe([Rules(cells=2), Rules(cells=1), Rules(columns=6)], 450_000),
    "forecell": Recipe([*named("forecell") * 3, Rules(empty_filled_by="none")], 200_000),
    "bakers_game": Recipe(named("bakers_game"), 200_000),
    "seahaven_towers": Recipe(
        named("seahaven_towers", "eight_off", "kings_only_bakers_game", "fan"), 200_000
    ),
    "streets_and_alleys": Recipe(
        [*named("streets_and_alleys", "citadel", "beleaguered_castle"), Rules(built_by="rank")], 260_000
    ),
    "bakers_dozen": Recipe(named("bakers_dozen", "good_measure"), 150_000),
    # These have no quick search, and so no policy to learn.
    "redeals": Recipe(named("cruel", "perseverance"), 0),
    "up_or_down": Recipe(named("fortress"), 0),
    "laps": Recipe(named("double_freecell"), 0),
    "reserve": Recipe(named("king_albert", "raglan"), 0),
}


def evolve_weights(name: str, effort: float) -> Plan:
    plan = plan_of(name)
    try_for = partial(evolved, games=RECIPES[name].games, first_deal=FIRST_DEAL, states=STATES * effort)
    while complete := try_for("complete", plan):
        plan = plan._replace(complete=complete)
    while plan.short and (short := try_for("short", plan)):
        plan = plan._replace(short=short)
    return plan


def learn_policy(name: str, plan: Plan, effort: float) -> list[list[int]]:
    recipe, policy = RECIPES[name], Policy()
    learner = SelfPlay(policy, recipe.move_cost)
    games = [(rules, classes_for(rules).likely_game(policy, plan)) for rules in recipe.games]
    for number, (rules, game) in zip(range(round(recipe.deals * effort)), itertools.cycle(games)):
        learner.practise(game, deal_packed(FIRST_DEAL + number, rules, "microsoft"))
    return policy.tables()


def tune(effort: float, folder: Path, name: str) -> str:
    plan = evolve_weights(name, effort)
    (folder / "policies").mkdir(parents=True, exist_ok=True)
    weights = json.dumps({"complete": plan.complete, "short": plan.short}, indent=2)
    (folder / f"{name}.json").write_text(f"{weights}\n")
    if plan.policy:
        rows = ",\n".join(
            json.dumps(table, separators=(",", ":")) for table in learn_policy(name, plan, effort)
        )
        (folder / "policies" / f"{name}.json").write_text(f"[\n{rows}\n]\n")
    return name


@click.command(help=__doc__)
@click.argument("plans", nargs=-1, type=click.Choice(list(RECIPES)))
@click.option(
    "--effort", default=1.0, show_default=True, help="So many times the work of the weights that ship."
)
@click.option("--folder", type=Path, default=FOLDER, help="Write the weights here instead.")
def main(plans: tuple[str, ...], effort: float, folder: Path) -> None:
    with ProcessPoolExecutor() as pool:
        for name in pool.map(partial(tune, effort, folder), plans or RECIPES):
            click.echo(name)


if __name__ == "__main__":
    main()
