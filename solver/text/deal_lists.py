"""A file of deal numbers: a plain list, or a CSV with a `deal` column."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from fcq.solver.model.errors import DealError, RulesError, argument, message_of
from fcq.solver.model.ranges import MAX_TEXT, DealSource, split_items
from fcq.solver.model.rules import RULES, UNNAMED
from fcq.solver.text.stated import read_mark, stated_in
from fcq.solver.text.tables import HEAD_LINES, Table, find_table
from fcq.solver.text.words import clean, lines_of, quote

MOST_IDLE_LINES = 2_000_000  # with no deal on them; a spreadsheet may save a million empty rows
_COMMENT = re.compile(r"//|```|#(?![0-9])")
_HASHED = re.compile(r"(?:#[0-9]++[^\w#]*+[0-9]*+[\s,;]*+)++")  # a comment, or deals as in `#617`
_NO_DEAL = re.compile(  # the numbers that a true title may have
    r"(?i)[0-9]+[- ](?:free ?)?(?:cell|column|deck|deal|game|board)s?\b"
    r"|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}|[0-9]{1,2}(?::[0-9]{2})+"
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[,'\u2019 ][0-9]{3})+")
_EXPONENT = re.compile(r"([0-9])(?:[.,]([0-9]+))?[eE]\+?([0-9]{1,2})")


def read_deal_list(pieces: Iterator[str], source: DealSource, notes: list[str]) -> Iterator[range]:
    """The deals in order, in flat memory. Raises InputError, which names the line."""
    lines, head = lines_of(pieces, MAX_TEXT), list[str]()
    for line in islice(lines, HEAD_LINES):
        head.append(line)
        if len(line) > 1 << 16:  # no header follows a line of many deals
            break
    table, lines = find_table(head, "deal"), chain(head, lines)
    reader = _Reader(source, notes)
    try:
        for item in (
            reader.in_column(table, lines) if table and any(table.names[1:]) else reader.listed(lines)
        ):
            yield source.deals(item if item.isdigit() else _as_typed(item))
    except (DealError, RulesError) as error:
        raise DealError(f"line {reader.line}: " + message_of(error)) from None


class _Reader:
    """`line` is the one that a DealError is about."""

    def __init__(self, source: DealSource, notes: list[str]) -> None:
        self._source, self._notes, self.line = source, notes, 0

    def in_column(self, table: Table, lines: Iterator[str]) -> Iterator[str]:
        names = [name for name in table.names if name in ("game", "rules", "numbering", *RULES)]
        without, last = 0, None
        for self.line, row in table.rows(lines):
            if not (item := clean(row.get("deal", "")).strip()):
                _check_idle(without := without + 1)
                continue
            if last != (last := list(map(row.get, names))):
                self._source.take(stated_in(row), clean(row.get("numbering", "")).strip().lower())
            yield item
        self._notes += [f"passed over the rows with no deal ({without:,})"] * bool(without)

    def listed(self, lines: Iterator[str]) -> Iterator[str]:
        mark, title, used, last, ascends = UNNAMED, "", 0, 0, True
        firsts: dict[tuple[bool, int], tuple[int, str]] = {}  # by whether they start with #, and their width
        widths = Counter[int]()
        for self.line, line in enumerate(lines, 1):
            _check_idle(self.line - used)
            if is_plain := line[:-1].isdigit():  # what long lists are made of
                text, items = line, [line[:-1]]
            elif stated := read_mark(line):
                self._source.take(mark := stated)
                continue
            elif re.search(r"[^\W\d_]{2}", text := _without_comment(line)) and not used:
                self._notes += [f"skipped the title, line {self.line} ({quote(text)})"] * (not title)
                title = _checked_title(text)
                continue
            elif not (items := _items_in(text, self._source.numbering)):
                continue
            if not (used and is_plain):
                self._source.take(mark)
            used, width = self.line, 0 if text.endswith((",", ";")) and text[-2:-1].isdigit() else len(items)
            firsts.setdefault((text[0] == "#", width), (used, text))
            widths[width] += 1
            for item in items:
                yield item
                ascends, last = ascends and self._source.last.start > last, self._source.last.stop - 1
        self._check_shape(firsts, widths, title, ascends)

    def _check_shape(
        self, firsts: dict[tuple[bool, int], tuple[int, str]], widths: Counter[int], title: str, ascends: bool
    ) -> None:
        """Lines of one width are a table, if their numbers do not run in order or a title fits them."""
        if len({is_hashed for is_hashed, _ in firsts}) > 1:
            self.line, text = min(first for (is_hashed, _), first in firsts.items() if is_hashed)
            raise DealError(f"{quote(text)} may be a deal or a comment; drop the # or put a space after it")
        wide = [(width, first) for (_, width), first in firsts.items() if width != 1]
        for width, (self.line, text) in wide if len(wide) == 1 and not widths[0] else ():
            marks = "[,;\t]" if re.search("[,;\t]", text) else " "
            may_head = marks != " " or widths[width] > 1 or re.match(r"(?i)(?:deal|game|seed)\b", title)
            is_headed = may_head and len([*filter(str.strip, re.split(marks, title))]) == width
            if is_headed or (widths[width] > 1 and not ascends):
                raise DealError(
                    "the list seems to have a second column; head the columns, with `deal` over the deals "
                    "and commas or tabs between; if all are deals, end each line with a comma"
                )


def _check_idle(lines: int) -> None:
    if lines > MOST_IDLE_LINES:
        raise DealError(f"over {MOST_IDLE_LINES:,} lines have no deal")


def _checked_title(text: str) -> str:
    if text.startswith("{"):
        raise DealError("it holds records, which are boards; name the file without " + argument("deals"))
    if digits := re.search("[0-9]+", _NO_DEAL.sub("", text)):
        doubt = f"{quote(text)} has words beside {quote(digits[0])}, which may be a deal"
        raise DealError(f"{doubt}; leave only the deals, or start a title with '# '")
    return text


def _without_comment(line: str) -> str:
    kept = _COMMENT.split(line, maxsplit=1)[0].strip().lstrip("\ufeff")
    is_comment = "#" in kept and kept[0] in "#0123456789" and not _HASHED.fullmatch(kept)
    return kept.partition("#")[0].strip() if is_comment else kept


def _items_in(text: str, numbering: str) -> list[str]:
    if text.startswith('"') and _GROUPED.fullmatch(cell := clean(text).rstrip(",;").strip('"')):
        return [cell]  # as a spreadsheet saves it
    text = re.sub(r"""["\[\]]|(?<![0-9])'|'(?![0-9])""", " ", text)
    return [item for word in split_items(text, numbering) if (item := clean(word).strip())]


def _as_typed(item: str) -> str:
    """A cell's number, before a spreadsheet formatted it."""
    if match := _EXPONENT.fullmatch(item):
        first, decimals, power = match[1], match[2] or "", int(match[3])
        if len(decimals) < power:
            raise DealError(f"{quote(item)} has been rounded; have the spreadsheet show whole numbers")
        return item if decimals[power:].strip("0") else first + decimals[:power]
    return "".join(filter(str.isdigit, item)) if _GROUPED.fullmatch(item) else re.sub(r"[.,]00?$", "", item)
