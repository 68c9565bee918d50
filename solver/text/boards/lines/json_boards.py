"""Boards in JSON, rewritten as ordinary lines so that one reader checks them all."""

import json
import re
from collections.abc import Iterator
from typing import Any

from fcq.solver.model.errors import BoardError
from fcq.solver.model.messages import argument
from fcq.solver.model.rules import Rules
from fcq.solver.text.boards.lines.drawn import Texts, label_drawings
from fcq.solver.text.words import quote

MOST_LINES_ABOVE = 4  # a title or comments; faulty JSON further down is text that follows a board
_START = re.compile(r'(?:^|(?<=[]}]))[ \t]*(?=\{\s*"|\[\s*(?:\{|\[\s*[]["n]|"[^"\n]*\\n))', re.MULTILINE)
_NAMES = {
    **dict.fromkeys(("tableaupiles", "tableau", "columns", "cascades", "stacks", "piles"), "tableau piles"),
    **dict.fromkeys(("foundations", "foundation", "home"), "foundations"),
    **dict.fromkeys(("cells", "freecells"), "cells"),
}


def to_lines(text: str, rules: Rules, notes: list[str], first_line: int = 1) -> Texts:
    lines: Texts = []
    at = 0
    try:
        for start, end, value in json_values(text, _START):
            for board in _boards_in(value):
                lines += [
                    *_lines(text, at, start, first_line),
                    ("", "==="),
                    *_board_lines(board),
                    ("", "==="),
                ]
                notes += [] if at else other_rules(board, rules)
                at = end
    except BoardError:
        if not at and _START.split(text, maxsplit=1)[0].count("\n") <= MOST_LINES_ABOVE:
            raise
    return lines + _lines(text, at, len(text), first_line)


def json_values(text: str, starts: re.Pattern[str]) -> Iterator[tuple[int, int, Any]]:
    """Where each value starts and ends, and the value, for those that start where a match ends."""
    decoder, end = json.JSONDecoder(), 0
    while start := starts.search(text, end):
        try:
            value, end = decoder.raw_decode(text, start.end())
        except json.JSONDecodeError as error:
            raise BoardError(f"line {error.lineno}: not valid JSON: {error.msg}") from None
        except (ValueError, RecursionError):
            raise BoardError("the JSON is nested too deeply, or has too long a number") from None
        yield start.end(), end, value


def _lines(text: str, start: int, end: int, first_line: int) -> Texts:
    numbered = enumerate(text[start:end].splitlines(), text.count("\n", 0, start) + first_line)
    return label_drawings([(f"line {number}", line) for number, line in numbered])


def _boards_in(value: Any) -> list[Any]:
    match value:
        case {"results": [_, *_] as boards} | ([dict() | str() | [list(), *_], *_] as boards):
            return list(boards)
    return [value]


def other_rules(record: Any, rules: Rules) -> list[str]:
    """A record names the rules that it was played by, but the caller's hold."""
    if not isinstance(record, dict) or not isinstance(record.get("rules"), dict):
        return []
    theirs, ours = {"game": record.get("game")} | record["rules"], {"game": rules.game} | rules.to_json()
    names = [name for name in ours if theirs.get(name) not in (None, ours[name])]
    other = ", ".join(f"{name} {quote(str(theirs[name]))}" for name in names)
    setters = argument("rules", words="the caller's arguments")
    return [f"passed over the record's {other}; " + setters + " set the rules"] if other else []


def _board_lines(value: Any) -> Texts:
    """Solvitaire's JSON, a bare list of columns or rows, one of fcq's records, or a board's text."""
    given = value if isinstance(value, dict) else {"board" if isinstance(value, str) else "piles": value}
    fields = {_NAMES.get(re.sub("[ _-]", "", key.lower()), key): item for key, item in given.items()}
    if len(fields) < len(given):
        raise BoardError("the JSON gives a part of the board under two names")
    if isinstance(text := fields.get("board"), str):
        return [(f'line {n} of "board"', line) for n, line in enumerate(text.splitlines(), 1)]
    if not isinstance(columns := fields.get("tableau piles"), list):
        raise BoardError('the JSON has no list of "tableau piles"')
    for name in ("stock", "waste", "reserve"):
        if fields.get(name):
            raise BoardError(f'the JSON has a "{name}", which none of fcq\'s games has')
    parts = [(f'"{name}"', name, fields[name]) for name in ("foundations", "cells") if fields.get(name)]
    parts += [(f"pile {n}", "pile" if value is given else "", each) for n, each in enumerate(columns, 1)]
    return [(name, f"{label}: {_words(cards, name)}") for name, label, cards in parts]


def _words(cards: object, name: str) -> str:
    if not isinstance(cards, list):
        raise BoardError(f"{name} in the JSON is not a list of cards")
    words = [card for item in cards for card in (item or [None] if isinstance(item, list) else [item])]
    for word in words:
        if word is not None and not isinstance(word, str):
            raise BoardError(f"{name}: {quote(json.dumps(word))} is not a card")
    return " ".join(word or "-" for word in words)
