"""Other programs' formats, rewritten as ordinary lines so that one reader checks them all."""

import json
import re
from itertools import pairwise
from typing import Any

from fcq.solver.errors import BoardError
from fcq.solver.reading.headers import CELL_WIDTH
from fcq.solver.reading.words import quote
from fcq.solver.rules import Rules

Texts = list[tuple[str, str]]  # how to name each line in a message, and its text

_JSON_START = re.compile(r'^[ \t]*(?:\{\s*"|\[\s*\[\s*["\]])', re.MULTILINE)
_JSON_NAMES = {
    "tableau piles": ("tableaupiles", "tableau", "columns", "cascades", "stacks", "piles"),
    "foundations": ("foundations", "foundation", "home"),
    "cells": ("cells", "freecells"),
}
_PILES = re.compile(r"H-\w{1,2} C-\w{1,2} D-\w{1,2} S-\w{1,2}")
_COLUMN_RULE = re.compile(r" --(?:  --)* ?")
_PILES_OFFSET = 24
_CELLS_A_ROW = 4
MOST_LINES_ABOVE_JSON = 4  # a title or comments


def to_lines(text: str, rules: Rules, notes: list[str]) -> Texts:
    lines = [(f"line {number}", line) for number, line in enumerate(text.splitlines(), 1)]
    start = _JSON_START.search(text)
    above = len(text[: start.start()].splitlines()) if start else 0
    if not start or above > MOST_LINES_ABOVE_JSON:
        return _from_fc_solve(lines)
    fields, end = _json_at(text, start.end() - len(start[0].lstrip()))
    if isinstance(fields, dict):
        notes += _other_rules(fields, rules)
    where, _ = lines[len(text[:end].splitlines()) - 1]
    rest = text[end:].splitlines()
    below = [(where, rest[0]), *lines[len(lines) - len(rest) + 1 :]] if rest else []
    return [*lines[:above], *_from_json(fields), *below]


def _json_at(text: str, start: int) -> tuple[Any, int]:
    try:
        return json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise BoardError(f"line {error.lineno}: not valid JSON: {error.msg}") from None
    except (ValueError, RecursionError):
        raise BoardError("the JSON is not a board") from None


def _other_rules(record: dict[str, Any], rules: Rules) -> list[str]:
    """A record names the rules that it was played by, but the caller's hold."""
    if not isinstance(named := record.get("rules"), dict):
        return []
    theirs, ours = {"game": record.get("game")} | named, {"game": rules.game} | rules.to_json()
    other = [
        f"{name} {quote(str(theirs[name]))}" for name in ours if theirs.get(name) not in (None, ours[name])
    ]
    return (
        [f"passed over the record's {', '.join(other)}; --game and the rule flags set the rules"]
        if other
        else []
    )


def _from_json(value: Any) -> Texts:
    """Solvitaire's JSON, a bare list of columns, or one of fcq's records."""
    given: dict[str, Any] = {"tableau piles": value} if isinstance(value, list) else value
    known = {spelling: name for name, spellings in _JSON_NAMES.items() for spelling in spellings}
    fields = {known.get(re.sub("[ _-]", "", key.lower()), key): item for key, item in given.items()}
    if len(fields) < len(given):
        raise BoardError("the JSON gives a part of the board under two names")
    if isinstance(fields.get("board"), str):
        return [(f'line {n} of "board"', line) for n, line in enumerate(fields["board"].splitlines(), 1)]
    if not isinstance(piles := fields.get("tableau piles"), list):
        raise BoardError('the JSON has no list of "tableau piles"')
    for name in ("stock", "waste", "reserve"):
        if fields.get(name):
            raise BoardError(f'the JSON has a "{name}", which none of fcq\'s games has')
    lines = [
        (f'"{name}"', f"{name}: {_words(fields[name], name)}")
        for name in ("foundations", "cells")
        if fields.get(name) is not None
    ]
    return lines + [(f"pile {n}", f": {_words(pile, f'pile {n}')}") for n, pile in enumerate(piles, 1)]


def _words(cards: object, name: str) -> str:
    if not isinstance(cards, list):
        raise BoardError(f"{name} in the JSON is not a list of cards")
    words = [card for item in cards for card in (item or [None] if isinstance(item, list) else [item])]
    for word in words:
        if word is not None and not isinstance(word, str):
            raise BoardError(f"{name}: {quote(json.dumps(word))} is not a card")
    return " ".join(word or "-" for word in words)


def _from_fc_solve(lines: Texts) -> Texts:
    """Label the top of a position as fc-solve draws it, with cells on the left and foundations beside them:

         4H      KS         H-0 C-7 D-5 S-3
    --- --- --- ---

     --  --  --  --  --  --  --  --
     8H  KD      9C  5S  KC  6D  7S
    """
    top = next((at for at, (_, text) in enumerate(lines) if _PILES.search(text) and ":" not in text), None)
    if top is None:
        return lines
    rule = next((at for at in range(top, len(lines)) if _COLUMN_RULE.fullmatch(lines[at][1])), None)
    if rule is None:
        return lines
    cells: list[str] = []
    piles: list[str] = []
    texts = [text for _, text in lines[top : rule + 1]]
    for text, under in pairwise(texts):
        if match := _PILES.search(text):
            piles.append(match[0])
            text = text[: match.start()].rjust(_PILES_OFFSET)  # pasting often loses the first indent
        starts = range(0, CELL_WIDTH * min(under.count("---"), _CELLS_A_ROW), CELL_WIDTH)
        cells += [text[start : start + CELL_WIDTH].strip() or "-" for start in starts]
    where = lines[top][0]
    headers = [(where, f"Foundations: {' '.join(piles)}"), (where, f"Freecells: {' '.join(cells)}")]
    drawn = []
    for where, text in lines[rule + 1 :]:
        if not text.strip():
            break
        drawn.append((where, f"row:{text}"))
    return [*lines[:top], *headers, lines[rule], *drawn, *lines[rule + 1 + len(drawn) :]]
