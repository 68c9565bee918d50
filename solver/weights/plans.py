"""The tuned weights, in a plan for each group of like games. `benchmarks/tune.py` writes them."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fcq.solver.model.families import SIMON_FAMILY
from fcq.solver.model.rules import FREECELL, Rules

FOLDER = Path(__file__).parent
Weights = dict[str, int]


class Plan(NamedTuple):
    """The searches that an engine runs. With no complete one, what the quick ones do not win is undecided."""

    restarts: list[tuple[Weights, int]]  # the quick searches, each with its stall limit in states
    complete: Weights | None = None
    relaxes: bool = True  # try to prove a loss in the relaxation first
    first_try: int = 5_000_000  # the exact search's states, before relaxations with pinned twins get a turn
    trial_states: int = 500_000  # for each trial of such a game
    short: Weights | None = None  # of the beam that shortens a win
    width: int = 800  # and its positions a move


def plan_name_for(rules: Rules) -> str:
    """The plan that was tuned on the games most like these rules."""
    if rules.family is SIMON_FAMILY:
        return "simple_simon"
    if rules.decks == 2:
        return "two_decks"
    if rules.built_by == "suit":
        return "bakers_game" if rules.empty_filled_by == "any" else "seahaven_towers"
    if rules.built_by == "rank":
        return "streets_and_alleys" if rules.empty_filled_by == "any" else "bakers_dozen"
    if rules.empty_filled_by != "any":
        return "forecell"
    room = rules.cells + rules.columns - FREECELL.columns
    return "freecell" if room >= 4 else "three_cells" if room == 3 else "few_cells"


@cache
def plan_of(name: str) -> Plan:
    stored = json.loads((FOLDER / f"{name}.json").read_bytes())
    # Each weight has a value for each quick search, then one for the complete search and one for the beam.
    table = stored["weights"]
    sets = (dict(zip(table, values, strict=True)) for values in zip(*table.values(), strict=True))
    *quick, complete, short = sets
    return Plan(
        [(quick[index], stall_limit) for index, stall_limit in stored["restarts"]], complete, short=short
    )
