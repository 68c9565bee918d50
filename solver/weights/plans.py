"""The tuned weights, in a plan for each group of like games. `benchmarks/tune.py` writes them."""

import json
from array import array
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from fcq.solver.model.games import SIMON_FAMILY
from fcq.solver.model.rules import FREECELL, Rules

FOLDER = Path(__file__).parent
POLICIES = FOLDER / "policies"
Weights = dict[str, int]

# Where few deals are lost, or their proofs are out of reach, looking for a win deserves more of the time.
SCHEDULES: dict[str, dict[str, Any]] = {
    "freecell": {"quick_states": 10_000},
    "three_cells": {"quick_states": 6000, "blind_share": 0},
    "few_cells": {"quick_states": 4000, "blind_share": 0},
    "forecell": {"quick_states": 8000},
    "bakers_game": {"quick_states": 500},
    "seahaven_towers": {"quick_states": 600},
    "streets_and_alleys": {"blind_share": 2, "is_eager": True},
    "bakers_dozen": {"quick_states": 20_000, "blind_share": 10, "is_eager": True},
    "two_decks": {"quick_states": 100_000, "blind_share": 32, "first_turn": 128},
    "double_freecell": {"quick_states": 20_000, "blind_share": 32, "first_turn": 128},
    "simple_simon": {"quick_states": 10_000},
    "redeals": {"quick_states": 0},
    "up_or_down": {"quick_states": 0},
    "laps": {"quick_states": 0, "first_turn": 8000},
    "reserve": {"quick_states": 0, "first_turn": 4000},
}


class Plan(NamedTuple):
    """The searches that an engine runs."""

    policy: tuple[bytes, ...]  # the quick search's tables
    complete: Weights  # of the searches that follow it
    short: Weights  # of the beam that shortens a win
    quick_states: int = 2000  # after which the quick search gives up
    first_turn: int = 1024  # of the layers, in states; with 0 there are no layers and no blind searches
    blind_share: float = 0.25  # a blind search's turn, for each state of the layers'
    is_eager: bool = False  # whether blind searches send home every card that can go
    first_pinned_turn: int = 4096  # from a turn of this length on, some layers have pinned twins
    long_win: int = 300  # moves, for each deck, past which a win that took long to find is shortened
    width: int = 800  # of the beam, in positions a move


def plan_name_for(rules: Rules) -> str:
    """The plan that was tuned on the games most like these rules."""
    if rules.family is SIMON_FAMILY:
        return "simple_simon"
    if rules.special_rules:
        return rules.special_rules[0]
    if rules.decks == 2:
        return "two_decks" if rules.empty_filled_by == "none" else "double_freecell"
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
    weights = json.loads((FOLDER / f"{name}.json").read_bytes())
    plan = Plan((), weights["complete"], weights["short"], **SCHEDULES.get(name, {}))
    tables = json.loads((POLICIES / f"{name}.json").read_bytes()) if plan.quick_states else []
    return plan._replace(policy=tuple(array("b", table).tobytes() for table in tables))
