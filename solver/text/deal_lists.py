"""A file of deal numbers: a plain list, or a CSV with a `deal` column."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from fcq.solver.model.errors import DealError, InputError
from fcq.solver.model.messages import argument, message_of
from fcq.solver.model.numberings import NUMBERINGS
from fcq.solver.model.ranges import MAX_TEXT, check_thousands, parse_range, thousands_note
from fcq.solver.text.tables import HEAD_LINES, Table, find_table
from fcq.solver.text.words import clean, lines_of, quote

MOST_IDLE_LINES = 2_000_000  # with no deal on them; a spreadsheet may save a million empty rows
MOST_TITLE_LINES = 5
_DASH = r"\s*(?:[-\u2010-\u2015]|\.\.)\s*"
_ITEM = re.compile(rf"""#?[0-9]+{_DASH}#?[0-9]+(?![^\s,;"'\]])|[^\s,;"'\[\]]+""")
_COMMENT = re.compile(r"//|```|#(?![0-9])")
_HASHED = re.compile(rf"(?:#[0-9]++(?:{_DASH}#?[0-9]++)?[\s,;]*+)++")  # a comment, or deals as in `#617`
_WORD = re.compile(r"[^\W\d_]{3}")
_COLUMN_NAMES = re.compile(r"deal(?: +[a-z_]+)+")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[,' ][0-9]{3})+")
_DECIMALS = re.compile(r"[.,]00?$")
_EXPONENT = re.compile(r"([0-9])(?:[.,]([0-9]+))?e\+?([0-9]{1,2})", re.IGNORECASE)


def read_deal_list(pieces: Iterator[str], numbering: str, notes: list[str]) -> Iterator[range]:
    """The deals in order, in flat memory. Raises InputError, which names the line."""
    lines = lines_of(pieces, MAX_TEXT)
    head = _head(lines)
    table = find_table(head, "deal")
    if table and any(table.names[1:]):
        found = _column_items(table, chain(head, lines), numbering, notes)
    else:
        found = _plain_items(chain(head, lines), notes, table)
    last = NUMBERINGS[numbering]
    for line, item in found:
        if item.isdigit() and item.isascii() and len(item) <= 20 and 0 < (number := int(item)) <= last:
            yield range(number, number + 1)
            continue
        try:
            yield _odd_item(item, numbering)
        except DealError as error:
            raise DealError(f"line {line}: " + message_of(error)) from None


def _head(lines: Iterator[str]) -> list[str]:
    """The lines that may hold a header. None follows a line of many deals."""
    head: list[str] = []
    for line in islice(lines, HEAD_LINES):
        head.append(line)
        if len(line) > 1 << 16:
            break
    return head


def _odd_item(item: str, numbering: str) -> range:
    if match := _EXPONENT.fullmatch(item):
        first, decimals, power = match[1], match[2] or "", int(match[3])
        if len(decimals) < power:
            raise DealError(f"{quote(item)} has been rounded; have the spreadsheet show whole numbers")
        item = item if decimals[power:].strip("0") else first + decimals[:power]
    if _GROUPED.fullmatch(item):
        item = "".join(filter(str.isdigit, item))
    return parse_range(_DECIMALS.sub("", item), numbering)


def _column_items(
    table: Table, lines: Iterable[str], numbering: str, notes: list[str]
) -> Iterator[tuple[int, str]]:
    without = 0
    for line, row in table.rows(lines):
        if not (item := clean(row.get("deal", "")).strip()):
            without += 1
            if without > MOST_IDLE_LINES:
                raise _idle(line)
            continue
        if (theirs := clean(row.get("numbering", "")).strip().lower()) not in ("", numbering):
            cure = (
                "give " + argument("numbering", theirs)
                if theirs in NUMBERINGS
                else "fcq has no such numbering"
            )
            raise DealError(f"line {line}: its numbering is {quote(theirs)}, not {numbering}; " + cure)
        yield line, item
    if without:
        notes.append(f"passed over {without:,} {'row' if without == 1 else 'rows'} with no deal")


def _plain_items(lines: Iterable[str], notes: list[str], table: Table | None) -> Iterator[tuple[int, str]]:
    """A `table` of one column has only its header to be left out."""
    last_used = titles = 0
    firsts: dict[bool, tuple[int, str]] = {}  # of the lines with `#` before their numbers, and of the others
    for number, line in enumerate(lines, 1):
        if not (text := line.strip()).isdigit():
            text = _without_comment(clean(text))
        if number - last_used > MOST_IDLE_LINES:
            raise _idle(number)
        if not text or (table and number <= table.header_line):
            continue
        if not firsts and titles < MOST_TITLE_LINES and _WORD.search(text):
            if _COLUMN_NAMES.fullmatch(text):
                raise InputError(
                    f"line {number}: {quote(text)} may head columns; part those by commas or tabs"
                )
            notes.append(f"skipped the title, line {number} ({quote(text)})")
            titles += 1
            continue
        firsts.setdefault(text.startswith("#"), (number, text))
        if len(firsts) > 1:
            number, text = firsts[True]
            raise DealError(
                f"line {number}: {quote(text)} may be a deal or a comment; drop the # or put a space after it"
            )
        for item in [text] if text.isdigit() else _items_in(text, number, notes):
            last_used = number
            yield number, item


def _without_comment(text: str) -> str:
    kept = _COMMENT.split(text, maxsplit=1)[0].strip()
    if "#" in kept and not _HASHED.fullmatch(kept):
        return kept.partition("#")[0].strip()
    return kept


def _items_in(text: str, number: int, notes: list[str]) -> Iterable[str]:
    if _GROUPED.fullmatch(field := text.rstrip(",;").strip('"')) and text.startswith('"'):
        return [field]  # a spreadsheet's cell
    try:
        check_thousands(text)
    except DealError as error:
        raise DealError(f"line {number}: {error}") from None
    if len(notes) <= MOST_TITLE_LINES and (remark := thousands_note(text)):
        notes.append(f"line {number}: {remark}")
    return (match[0] for match in _ITEM.finditer(text))


def _idle(line: int) -> InputError:
    return InputError(f"line {line}: over {MOST_IDLE_LINES:,} lines have no deal")
