"""The rules that a file states: in a mark, in a record's fields or in a table's columns."""

import re
from collections.abc import Mapping
from typing import Any

from fcq.solver.model.errors import RulesError
from fcq.solver.model.games import GAME_NAMES
from fcq.solver.model.rules import FIRST_RULES, RULES, UNNAMED, NamedRules, Rules, nearest

_MARK = re.compile(r"""[\s"]*+(?:#|//)?\s*+(?:game|rules)\s*[:=](?P<body>.{1,300}?)[\s",;]*""", re.IGNORECASE)
_DEAL_WORDS = re.compile(r"(?:_(?:deal|no|number))?_[0-9]+(?:_.*|$)")
_CELLS = re.compile("(?:_with)?_([0-9]{1,2}|no)_(?:free)?cells?")
_ORDINARY_WORDS = {  # which name a game only as a whole title
    *("fan", "cruel", "citadel", "penguin", "perseverance", "fortress", "canister", "somerset", "raglan")
}
_SWITCHES = {"true": True, "false": False, "yes": True, "no": False}


def is_mark(line: str) -> bool:
    try:
        return bool(read_mark(line))
    except RulesError:
        return True


def read_mark(line: str) -> NamedRules:
    """What a line such as `# Rules: game=fan cells=1` or `Game: Baker's Game` states. Raises RulesError."""
    if not (match := _MARK.fullmatch(line)):
        return UNNAMED
    if pairs := re.findall(r"(\w+) ?= ?([^\s,;\"]*)", match["body"]):
        if len(dict(pairs)) < len(pairs):
            raise RulesError("the mark names a rule twice")
        return NamedRules.of(**{name.lower(): _typed(value) for name, value in pairs})
    words = "_" + _snake_case(re.split("[(,]", match["body"])[0])
    name = _DEAL_WORDS.sub("", _CELLS.sub("", words)).strip("_")
    cells = _CELLS.search("_" + _snake_case(re.sub(r"columns [0-9]+,", "", match["body"])))  # as in a summary
    game = name if name.isalpha() or nearest(name, GAME_NAMES) else None  # or a title: `Game: my 3rd try`
    return NamedRules.of(game=game, cells=cells and int(cells[1].replace("no", "0")))


def stated_in(fields: Mapping[str, Any]) -> NamedRules:
    """By a record or a row. Raises RulesError."""
    if isinstance(rules := fields.get("rules"), dict):
        if "game" in rules:
            raise RulesError("`game` is no rule")
        rules = {name: _typed(value) for name, value in rules.items()}
    elif isinstance(rules, str) and rules.strip():
        rules = dict(read_mark(f"Rules: {rules}").items)
    else:  # a list of cells or of columns is a part of the board
        rules = {name: _typed(fields[name]) for name in RULES if not isinstance(fields.get(name, []), list)}
    if all(rules.get(name) is not None for name in FIRST_RULES):  # a record, which had no rule that it lacks
        rules |= {name: rule.default for name, rule in RULES.items() if rules.get(name) is None}
    game = _typed(fields.get("game"))
    return NamedRules.of(**{"game": game if isinstance(game, str) else None} | rules)  # a number is a deal's


def agreed(one: NamedRules, other: NamedRules) -> NamedRules:
    """All that two statements about one board say. Raises RulesError if they differ."""
    if not (one and other):
        return one or other
    both = NamedRules.of(**dict(other.items) | dict(one.items))
    if both.rules != NamedRules.of(**dict(one.items) | dict(other.items)).rules:
        raise RulesError(f"it states two sets of rules: {one.rules.in_brief()}; and {other.rules.in_brief()}")
    return both


def games_in_title(title: str) -> list[str]:
    """Those that it mentions. That is no mark, but it leaves the game in doubt."""
    words, found = f"_{_snake_case(title)}_", []
    for name in sorted(GAME_NAMES, key=len, reverse=True):
        is_whole = name not in _ORDINARY_WORDS or _DEAL_WORDS.sub("", words.rstrip("_")) == f"_{name}"
        if f"_{name}_" in words and is_whole:
            words = words.replace(f"_{name}_", "_")
            found.append(Rules(game=name).game)
    return found


def _snake_case(text: str) -> str:
    words = re.findall("[a-z0-9]+", re.sub("['\u2019]", "", text.lower()).replace("&", "and"))
    return "_".join(words).replace("free_cell", "freecell")


def _typed(value: object) -> object:
    """As a spreadsheet or a mark has it, where all is text."""
    if not isinstance(value, str):
        return value
    if number := re.fullmatch(r"\s*([0-9]{1,30})(?:[.,]0+)?\s*", value):
        return int(number[1])
    return _SWITCHES.get(word := _snake_case(value), word or None)
