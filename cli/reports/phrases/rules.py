"""A game's rules in plain words."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import starmap

from fcq.cli.terminal.writing import plural
from fcq.solver.model.games import GAMES
from fcq.solver.model.rules import MAX_CELLS, RULES, Rules


def describe_rules(rules: Rules, cells_vary: bool = False) -> str:
    decks = "Two decks, " if rules.decks == 2 else ""
    cells = plural(rules.cells, "cell") if rules.cells else "no cells"
    if cells_vary:
        rules, cells = replace(rules, cells=MAX_CELLS), f"up to {MAX_CELLS} cells"
    sentences = {
        name: rule.values[getattr(rules, name)]
        for name, rule in RULES.items()
        if isinstance(rule.values, Mapping)
    }
    if rules.is_simon:
        sentences["sequence_move"] = (
            "A run in one suit moves as one. Only a whole suit, king to ace, goes to the foundations."
        )
    elif rules.sequence_move == "limited" and not rules.cells and rules.empty_filled_by != "any":
        sentences["sequence_move"] = "Cards move one at a time."
    sizes = f"{decks}{plural(rules.columns, 'column')}, {cells}."
    return " ".join(filter(None, [sizes, *sentences.values(), *_deal_in_words(rules)]))


def _deal_in_words(rules: Rules) -> Iterator[str]:
    deal, filled = rules.deal, min(len(rules.deal.cells), rules.cells)
    if filled:
        yield (
            "The cells start full." if filled == rules.cells else f"The deal fills {plural(filled, 'cell')}."
        )
    if deal.shape == "kings_lead":
        yield "In the deal, each king starts a new column."
    if deal.sinks_kings:
        yield "Kings are dealt to the bottom of their columns."
    if deal.sends_home:
        yield "Cards that fit the foundations go there during the deal."
    elif deal.aces_home != "none":
        yield f"{'Two' if deal.aces_home == 'two' else 'The'} aces start on the foundations."
    if lacks := GAMES[rules.game].lacks:
        yield f"There are no {lacks}."


def game_in_words(rules: Rules) -> str:
    """Such as `freecell, 2 cells`."""
    changes = rules.changes()
    counts = [
        plural(int(changes.pop(name)), name[:-1])
        for name in list(changes)
        if isinstance(RULES[name].values, range)
    ]
    return ", ".join(filter(None, [rules.game, *counts, rules_in_brief(changes), rules.caveat]))


def rule_in_brief(name: str, value: object) -> str:
    """Such as `built by suit`. A rule that is on or off is named only if it is on."""
    words = name.replace("_", " ")
    return words * value if isinstance(value, bool) else f"{words} {value}"


def rules_in_brief(values: Mapping[str, object]) -> str:
    return ", ".join(filter(None, starmap(rule_in_brief, values.items())))


def game_title(game: str) -> str:
    """A game's name as a book would print it."""
    title = game.replace("_", " ").title()
    return title.replace("Freecell", "FreeCell").replace("Bakers", "Baker's").replace(" And ", " and ")
