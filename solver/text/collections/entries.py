"""The boards of a JSON, a CSV or a text file, each with its id and its line."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from fcq.solver.model.errors import BoardError, InputError
from fcq.solver.model.rules import Rules
from fcq.solver.text.boards import MAX_BYTES, Layout, Reading, read_board
from fcq.solver.text.boards.lines.json_boards import MOST_LINES_ABOVE, other_rules
from fcq.solver.text.boards.standard import read_standard
from fcq.solver.text.collections.parting import board_texts
from fcq.solver.text.json_stream import MAX_VALUE, json_items
from fcq.solver.text.tables import Table
from fcq.solver.text.words import UNDECODED, lines_of, quote

MAX_ID = 200  # characters
# An object, or a list of objects, of boards' texts, or of lists; not a list of cards.
_JSON_START = re.compile(r'\s*(?:\{\s*"|\[\s*(?:\{|\[|"[^"]{20}))')
_BOARD_OF_LISTS = re.compile(r'\s*\[\s*\[\s*[]"n]')
_REPORT = re.compile(r'\s*\{\s*"(?:results|summary)"')
_NOT_JSON = re.compile(r"\s*(?:#|//|```|$)")


class Entry(NamedTuple):
    id: str | None
    line: int  # where it starts
    reading: Reading | BoardError


def text_entries(lines: Iterable[str], rules: Rules, layout: Layout | None) -> Iterator[Entry]:
    for place, (line, text) in enumerate(board_texts(lines, rules), 1):
        try:
            yield Entry(str(place), line, read_board(text, rules, layout, first_line=line))
        except BoardError as error:
            yield Entry(str(place), line, error)


def csv_entries(table: Table, lines: Iterable[str], rules: Rules, layout: Layout | None) -> Iterator[Entry]:
    for place, (line, row) in enumerate(table.rows(lines), 1):
        item = {"id": row.get("id", "").strip(), "board": row.get("board", "")}
        yield _entry(item, place, line, rules, layout)


def json_start(head: list[str]) -> int | None:
    """How many lines, such as a title, come before the JSON; None if there is none."""
    written = (at for at, line in enumerate(head) if not _NOT_JSON.match(line))
    starts = islice(written, MOST_LINES_ABOVE + 1)
    return next((at for at in starts if _JSON_START.match("".join(head[at : at + 4]))), None)


def json_entries(
    pieces: Iterator[str], head: list[str], above: int, rules: Rules, layout: Layout | None
) -> Iterator[Entry]:
    if _is_on_lines(head[above:]):
        items = _line_items(islice(enumerate(lines_of(pieces, MAX_VALUE), 1), above, None))
    elif _BOARD_OF_LISTS.match("".join(head[above:])):
        return  # its items are one board's columns
    else:
        items = json_items(_without_first(above, pieces))
    for place, (line, item) in enumerate(items, 1):
        yield _entry(item, place, line, rules, layout)


def _is_on_lines(head: list[str]) -> bool:
    """Whether each line is a board by itself, so that the reading can go on after a broken one."""
    first, *others = (line.strip() for line in head if not _NOT_JSON.match(line))
    if _BOARD_OF_LISTS.match(first):
        return first.endswith("]]")
    starts_alike = all(line.startswith("{") for line in others[:3]) and bool(others)
    return first.startswith("{") and not _REPORT.match(first) and starts_alike


def _line_items(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, object]]:
    last = 0
    for number, line in lines:
        if _NOT_JSON.match(line):
            if number - last > MAX_BYTES:
                raise InputError(f"line {number}: over {MAX_BYTES:,} lines have no board")
            continue
        last = number
        try:
            yield number, json.loads(line.lstrip("\ufeff").rstrip().removesuffix(","))
        except json.JSONDecodeError as error:
            yield number, BoardError(f"not valid JSON: {error.msg.removesuffix(' at')}")
        except (ValueError, RecursionError):
            yield number, BoardError("the JSON is nested too deeply, or has too long a number")


def _without_first(lines: int, pieces: Iterator[str]) -> Iterator[str]:
    """Those lines are left blank, so that the others keep their numbers."""
    yield "\n" * lines + "".join(next(pieces).splitlines(keepends=True)[lines:])
    yield from pieces


def _entry(item: object, place: int, line: int, rules: Rules, layout: Layout | None) -> Entry:
    name = str(place)
    try:
        if isinstance(item, BoardError):
            raise item
        if isinstance(item, dict):
            item = {key.lower(): value for key, value in item.items()}
            name = _checked_id(item.get("id")) or name
        return Entry(name, line, _read_item(item, rules, layout))
    except BoardError as error:
        return Entry(name, line, error)


def _checked_id(given: object) -> str:
    if given is None:
        return ""
    if type(given) not in (str, int, float) or len(name := str(given)) > MAX_ID:
        raise BoardError(f"an id is a number, or text of up to {MAX_ID} characters")
    if UNDECODED in name:
        raise BoardError(f"its id {quote(name)} is not in UTF-8; save the file as UTF-8")
    return name


def _read_item(item: Any, rules: Rules, layout: Layout | None) -> Reading:
    if isinstance(item, str):
        item = {"board": item}
    if not isinstance(item, dict | list):
        raise BoardError(f"{quote(json.dumps(item))} is not a board")
    if isinstance(item, dict) and "board" in item:
        board = item["board"]
        if not board:
            raise BoardError("it has no board")
        if isinstance(board, str) and (standard := read_standard(board.rstrip() + "\n", rules)):
            return Reading(standard, other_rules(item, rules))
        # A record's moves could be longer than a board may be.
        item = {key: item.get(key) for key in ("board", "game", "rules")} if isinstance(board, str) else board
    return read_board(json.dumps(item), rules, layout)
