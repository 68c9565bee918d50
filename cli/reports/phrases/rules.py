"""A game's rules in plain words."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import starmap

from fcq.cli.terminal.writing import plural
from fcq.solver.model.rules import MAX_CELLS, Rules

_BUILDING = {"alternate_color": "in alternate colours", "suit": "in suit", "rank": "in any suit"}
_FILLING = {"any": "Any card", "kings": "Only a king", "none": "Nothing"}
# What sets a game apart besides its rules of play.
_DEALS = {
    "forecell": "The cells start full.",
    "eight_off": "Four cells start full.",
    "seahaven_towers": "Two cells start full.",
    "relaxed_seahaven_towers": "Two cells start full.",
    "beleaguered_castle": "The aces start on the foundations.",
    "citadel": "Cards that fit the foundations go there during the deal.",
    "bakers_dozen": "Kings are dealt to the bottom of their columns.",
    "good_measure": "Kings are dealt to the bottom of their columns, and two aces start on the foundations.",
    "cruel": "The aces start on the foundations. There are no redeals.",
    "der_katzenschwanz": "In the deal, each king starts a new column.",
    "die_schlange": "In the deal, each king starts a new column, and the aces go to the foundations.",
}


def describe_rules(rules: Rules, cells_vary: bool = False) -> str:
    decks = "Two decks, " if rules.decks == 2 else ""
    cells = plural(rules.cells, "cell") if rules.cells else "no cells"
    if cells_vary:
        rules, cells = replace(rules, cells=MAX_CELLS), f"up to {MAX_CELLS} cells"
    sentences = [
        f"{decks}{plural(rules.columns, 'column')}, {cells}.",
        f"Build down {_BUILDING[rules.built_by]}.",
        f"{_FILLING[rules.empty_filled_by]} may fill an empty column.",
        _runs(rules),
        "A foundation's top card may come back into play." if rules.take_back else "",
        _DEALS.get(rules.game, ""),
    ]
    return " ".join(filter(None, sentences))


def game_in_words(rules: Rules) -> str:
    """Such as `freecell, 2 cells`."""
    changes = rules.changes()
    counts = [
        plural(int(changes.pop(name)), name[:-1]) for name in ("decks", "columns", "cells") if name in changes
    ]
    taking_back = "taking back" if changes.pop("take_back", False) else None
    return ", ".join(filter(None, [rules.game, *counts, rules_in_brief(changes), taking_back, rules.caveat]))


def rule_in_brief(name: str, value: object) -> str:
    """Such as `built by suit`. A rule that is on or off is named only if it is on."""
    words = name.replace("_", " ")
    return words * value if isinstance(value, bool) else f"{words} {value}"


def rules_in_brief(values: Mapping[str, object]) -> str:
    return ", ".join(filter(None, starmap(rule_in_brief, values.items())))


def _runs(rules: Rules) -> str:
    if rules.family.homes_whole_suits:
        return "A run in one suit moves as one. Only a whole suit, king to ace, goes to the foundations."
    if rules.sequence_move == "unlimited":
        return "A run of any length moves as one."
    if not rules.cells and rules.empty_filled_by != "any":
        return "Cards move one at a time."
    return "A run moves only if there is room to move it card by card."


def game_title(game: str) -> str:
    """A game's name as a book would print it."""
    title = game.replace("_", " ").title()
    return title.replace("Freecell", "FreeCell").replace("Bakers", "Baker's").replace(" And ", " and ")
