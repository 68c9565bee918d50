"""The boards of a file: JSON, CSV, or text with one board after another."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from fcq.solver.model.automatic import play_turn
from fcq.solver.model.board import Board
from fcq.solver.model.errors import BoardError, InputError, argument, message_of
from fcq.solver.model.moves import REDEAL
from fcq.solver.model.rules import UNNAMED, NamedRules, Rules
from fcq.solver.text import MAX_BOARD_BYTES, Asked, Layout, Reading, check_size
from fcq.solver.text.boards import board_texts, read_one
from fcq.solver.text.counting import SeveralBoardsError
from fcq.solver.text.json_stream import json_items
from fcq.solver.text.lines import HEADERS, Texts, classified, undrawn
from fcq.solver.text.parting import Part, parted
from fcq.solver.text.stated import agreed, is_mark, read_mark, stated_in
from fcq.solver.text.tables import HEAD_LINES, find_table
from fcq.solver.text.words import UNDECODED, clean, decode, lines_of, quote

MAX_ID = 200  # characters
MOST_PILES = 150  # more than any board has cards
# An object, or a list of objects, of boards' texts, or of lists; not a list of cards.
_JSON_START = re.compile(r'^[ \t]*(?:\{\s*"|\[\s*(?:\{|\[\s*[]["n]|"[^"]{20}))', re.MULTILINE)
_PARTS = {
    **dict.fromkeys(("tableaupiles", "tableau", "columns", "cascades", "stacks", "piles"), "tableau piles"),
    **dict.fromkeys(("foundations", "foundation", "home"), "foundations"),
    **dict.fromkeys(("cells", "freecells"), "cells"),
}


class Entry(NamedTuple):
    id: str | None  # None for a file's only board
    where: str
    reading: Reading | BoardError


def parse_board(text: str | bytes, rules: Rules | None = None, layout: Layout | None = None) -> Board:
    """The board that a text shows, under `rules`, or else those that it states.

    Raises BoardError, which names the line and the cause.
    """
    return read_board(text, Asked(UNNAMED if rules is None else NamedRules.all_of(rules), layout)).board


def read_board(data: str | bytes, asked: Asked, first_only: bool = False) -> Reading:
    """A second board is refused, unless `first_only` passes over it. Raises BoardError."""
    check_size(len(data))
    try:
        first = next(read_entries(iter([decode(data)]), asked))
    except InputError as error:
        raise BoardError(message_of(error)) from None
    if first.id is not None and not first_only:
        raise SeveralBoardsError
    if isinstance(first.reading, BoardError):
        raise first.reading
    return first.reading


def read_entries(pieces: Iterator[str], asked: Asked) -> Iterator[Entry]:
    """Each board of a text, in flat memory. Raises InputError where it cannot be read on."""
    head = ""
    while len(head) <= MAX_BOARD_BYTES and (piece := next(pieces, None)) is not None:
        head += piece
    lines, pieces = head.splitlines(keepends=True)[:HEAD_LINES], chain([head], pieces)
    start = _JSON_START.search("".join(lines))
    if start and not any(map(_has_cards, head[: start.start()].splitlines())):
        entries = _in_json(pieces, asked)
    elif (table := find_table(lines, "board")) and (any(table.names[1:]) or '\n"' in head):
        rows = table.rows(lines_of(pieces, MAX_BOARD_BYTES))
        entries = (_entry(row, place, line, asked, []) for place, (line, row) in enumerate(rows, 1))
    elif (table := find_table(lines, "deal")) and any(table.names[1:]) and not any(map(_has_cards, lines)):
        raise InputError("it has a deal column but no board column; give it as " + argument("deals", "@FILE"))
    else:
        entries = _in_text(pieces, asked, is_small=len(head) <= MAX_BOARD_BYTES)
    if not (first := list(islice(entries, 2))):
        raise InputError("there is no board in it")
    yield from chain(first, entries) if first[1:] else [first[0]._replace(id=None)]


def _has_cards(text: str) -> bool:
    return any(line.kind == "cards" and not line.may_be_move for line in classified(clean(text[:1000])))


def _in_text(pieces: Iterator[str], asked: Asked, is_small: bool) -> Iterator[Entry]:
    lines = enumerate(lines_of(pieces, MAX_BOARD_BYTES), 1)
    texts: Texts = ((f"line {number}", line.removesuffix("\n")) for number, line in lines)
    if is_small:
        texts = list(texts)
        if not isinstance(whole := _attempt(undrawn(texts), asked, UNNAMED), SeveralBoardsError):
            yield Entry("1", "line 1", whole)
            return
    heading, last, place = UNNAMED, None, 0
    for part in parted(texts, asked.rules.rules):
        if marks := [line.text for line in part.above if is_mark(line.text)]:
            heading = read_mark(marks[-1])  # which holds for the boards that follow too
        reading = _attempt(part.texts, asked, heading)
        board = reading.board if isinstance(reading, Reading) else None
        if not (last and board and _is_next_position(part, last, board)):
            place += 1
            yield Entry(str(place), part.where, reading)
        last = board


def _attempt(texts: Texts, asked: Asked, stated: NamedRules) -> Reading | BoardError:
    try:
        return read_one(texts, asked, stated)
    except BoardError as error:
        return error


def _is_next_position(part: Part, before: Board, after: Board) -> bool:
    """In a printed solution: under one move or fc-solve's rule, with cards gone from ends to one place."""
    moves = sum(line.may_be_move for line in part.above)
    is_ruled = any("====" in each.text for each in part.above)
    may_redeal = moves == 1 and before.rules.redeals and REDEAL in before.legal_moves()
    if may_redeal and after in (before.play(REDEAL), play_turn(before, REDEAL)[1]):
        return True
    if before.rules != after.rules or before == after or not (moves == 1 or (is_ruled and not moves)):
        return False
    # Automatic moves may send cards home besides.
    watched = [place for place in before.places() if place.kind != "foundation" or not moves]
    places = [(before.cards_at(place), after.cards_at(place)) for place in watched]
    at_the_ends = all(old[: len(new)] == new[: len(old)] for old, new in places)
    return at_the_ends and sum(len(new) > len(old) for old, new in places) <= 1


def _in_json(pieces: Iterator[str], asked: Asked) -> Iterator[Entry]:
    around: list[tuple[str, str]] = []  # the cells, the foundations or a mark, which are of every board
    place = idle = 0

    def on_text(number: int, text: str) -> None:
        if number - idle > MAX_BOARD_BYTES:
            raise InputError(f"line {number}: over {MAX_BOARD_BYTES:,} lines have no board")
        is_part = is_mark(text) or classified(text[:1000])[0].kind in HEADERS
        if _has_cards(text) or (is_part and place):
            raise InputError(f"line {number}: it has more than one board, or a part of one, outside the JSON")
        around.extend([(f"line {number}", text.rstrip())] * is_part)

    for place, (idle, item) in enumerate(json_items(pieces, on_text), 1):
        yield _entry(item, place, idle, asked, around)


def _entry(item: Any, place: int, line: int, asked: Asked, around: list[tuple[str, str]]) -> Entry:
    name = str(place)
    try:
        if isinstance(item, InputError):
            raise item
        if not isinstance(item, dict | list | str):
            raise BoardError(f"{quote(json.dumps(item))} is not a board")
        fields = _fields(item)
        name = _checked_id(fields.get("id")) or name
        stated = stated_in(fields)
        if isinstance(inner := fields.get("board"), dict | list):
            item, fields = inner, _fields(inner)
            stated = agreed(stated, stated_in(fields))
        if isinstance(fields.get("reserve"), list) and fields["reserve"] and not fields.get("cells"):
            stated, fields["cells"] = agreed(stated, NamedRules.of(reserve=True)), fields.pop("reserve")
        reading = read_one([*around, *_texts(fields, isinstance(item, dict))], asked, stated)
        return Entry(name, f"line {line}", reading)
    except InputError as error:
        return Entry(name, f"line {line}", BoardError(message_of(error)))


def _fields(item: dict[str, Any] | list[Any] | str) -> dict[str, Any]:
    if not isinstance(item, dict):
        return {"board" if isinstance(item, str) else "tableau piles": item}
    fields = {}
    for key, value in item.items():
        part = _PARTS.get(re.sub("[ _-]", "", key.lower())) if isinstance(value, list) else None
        if (name := part or key.lower()) in fields:
            raise BoardError(f"the JSON gives {quote(name)} under two names")
        fields[name] = value
    return fields


def _checked_id(given: object) -> str:
    if given is None:
        return ""
    if type(given) not in (str, int, float) or len(name := str(given).strip()) > MAX_ID:
        raise BoardError(f"an id is a number, or text of up to {MAX_ID} characters")
    if UNDECODED in name:
        raise BoardError(f"its id {quote(name)} is not in UTF-8; save the file as UTF-8")
    return name


def _texts(fields: dict[str, Any], are_piles: bool) -> Texts:
    """A board's own text; or Solvitaire's JSON, or a bare list of columns or rows, as ordinary lines."""
    if isinstance(text := fields.get("board"), str) and text.strip():
        return board_texts(text)
    if not isinstance(columns := fields.get("tableau piles"), list):
        raise BoardError("it has no board" + ', and no list of "tableau piles"' * ("board" not in fields))
    for name in filter(fields.get, ("stock", "waste", "reserve")):
        raise BoardError(
            f'the JSON has a "{name}", which none of fcq\'s games has' + " beside cells" * (name == "reserve")
        )
    parts = [(f'"{name}"', f"{name}: ", fields[name]) for name in HEADERS if type(fields.get(name)) is list]
    parts += [(f"pile {n}", "pile: " * are_piles, each) for n, each in enumerate(columns[:MOST_PILES], 1)]
    return [(where, label + (_words(cards, where) or "[]" * (not label))) for where, label, cards in parts]


def _words(cards: object, where: str) -> str:
    if not isinstance(cards, list):
        raise BoardError(f"{where} in the JSON is not a list of cards")
    words = [card for item in cards for card in (item or [None] if isinstance(item, list) else [item])]
    for word in words:
        if word is not None and not isinstance(word, str):
            raise BoardError(f"{where}: {quote(json.dumps(word))} is not a card")
    return " ".join(word or "-" for word in words)
