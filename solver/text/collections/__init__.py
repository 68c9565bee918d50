"""Files that may hold many boards: JSON, CSV, or text with one board after another."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import chain, islice
from typing import IO

from fcq.solver.model.errors import BoardError, InputError
from fcq.solver.model.messages import argument
from fcq.solver.model.rules import Rules
from fcq.solver.text.boards import MAX_BYTES, Layout, Reading, read_board
from fcq.solver.text.collections.entries import Entry, csv_entries, json_entries, json_start, text_entries
from fcq.solver.text.tables import HEAD_LINES, find_table
from fcq.solver.text.words import decode_file, lines_of

__all__ = ["Entry", "read_collection"]

_RECORD = re.compile(r'"board"\s*:|^\s*\{\s*"id"', re.MULTILINE)


def read_collection(head: bytes, rest: IO[bytes], rules: Rules, layout: Layout | None) -> Iterator[Entry]:
    """Each board of a file, in flat memory. `head` is its first MAX_BYTES + 1, or all of it.

    The entry of a file's only board has no id. Raises InputError where the file cannot be read on.
    """
    is_small = len(head) <= MAX_BYTES
    pieces = decode_file(BytesIO() if is_small else rest, head)
    start = next(pieces, "")
    pieces, lines = chain([start], pieces), [line + "\n" for line in start.splitlines()[:HEAD_LINES]]
    opening = json_start(lines)
    table = None if opening is not None else find_table(lines, "board")
    if table and not any(table.names[1:]) and not any(line.startswith('"') for line in lines):
        table = None  # a title such as `Board`
    whole = _read_whole(head, rules, layout) if is_small else None
    is_listing = table or (opening is not None and _has_many_records(start))
    if isinstance(whole, Reading) and not is_listing:
        yield Entry(None, 1, whole)
        return

    if table:
        entries = csv_entries(table, lines_of(pieces, MAX_BYTES), rules, layout)
    elif opening is not None:
        entries = json_entries(pieces, lines, opening, rules, layout)
    elif (deals := find_table(lines, "deal")) and any(deals.names[1:]):
        raise InputError("it has a deal column but no board column; give it as " + argument("deals", "@FILE"))
    else:
        entries = text_entries(lines_of(pieces, MAX_BYTES), rules, layout)
    try:
        first = list(islice(entries, None if is_small else 2))
    except InputError:
        if isinstance(whole, BoardError) and not is_listing:
            raise whole from None
        raise
    # One board with cards too many, such as those of a second deck, would pass for several bad ones.
    may_be_one = is_small and not is_listing and not any(isinstance(each.reading, Reading) for each in first)
    if len(first) > 1 and not may_be_one:
        yield from chain(first, entries)
    elif whole is not None and not table:
        yield Entry(None, 1, whole)
    elif first:
        yield first[0]._replace(id=None)
    else:
        raise InputError("there is no board in it")


def _has_many_records(text: str) -> bool:
    return text.count('"board"') > 1 or (bool(_RECORD.search(text)) and text.count("\n{") > 0)


def _read_whole(data: bytes, rules: Rules, layout: Layout | None) -> Reading | BoardError:
    try:
        return read_board(data, rules, layout)
    except BoardError as error:
        return error
