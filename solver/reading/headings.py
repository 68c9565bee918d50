"""Headings and labels whose meaning depends on the lines around them."""

import re
from collections import Counter
from dataclasses import replace

from fcq.solver.errors import BoardError
from fcq.solver.reading.labels import is_row_of_labels
from fcq.solver.reading.lines import COLUMN_WORDS, HEADERS, Line
from fcq.solver.reading.words import quote

_KNOWN_STEM = re.compile(rf"{COLUMN_WORDS}|row|")
_HEADINGS = ("columns", "cascades", "stacks", "piles", "tableau")


def settle_headings(lines: list[Line]) -> list[Line]:
    """Join each heading to the cards under it, and make prose of those that head nothing."""
    lines = list(lines)
    first = next((index for index, line in enumerate(lines) if line.kind == "cards"), None)
    if first is not None and is_row_of_labels(lines[first].text, [line.text for line in lines[first + 1 :]]):
        lines[first] = replace(lines[first], kind="prose", words=[])
    lines = _join_column_headings(lines)
    stems = Counter(line.stem for line in lines if line.kind == "cards")
    return _join_headings(
        [
            replace(line, kind="prose") if line.kind == "empty" and not _names_column(line, stems) else line
            for line in lines
        ]
    )


def check_labels(lines: list[Line]) -> None:
    """Refuse a line whose label is unlike the others: it may be the cells under a name that we don't know."""
    stems = Counter(line.stem for line in lines)
    odd = [line for line in lines if not _names_column(line, stems)]
    if odd and len(odd) < len(lines):
        raise BoardError(
            f"{odd[0].where}: unknown label {quote(odd[0].label or '')}; "
            "write 'Freecells:', 'Foundations:', or ':' for a column"
        )


def _names_column(line: Line, stems: Counter[str | None]) -> bool:
    if line.stem is None:
        return True
    if line.kind == "empty" and line.stem in _HEADINGS and line.number is None:
        return stems[line.stem] > 0
    if _KNOWN_STEM.fullmatch(line.stem):
        return True
    if len(line.stem) == 1 and line.number is None:  # A: B: C:
        return 2 * sum(count for stem, count in stems.items() if len(stem or "") == 1) > stems.total()
    return 2 * stems[line.stem] > stems.total()


def _join_column_headings(lines: list[Line]) -> list[Line]:
    """Where each line of cards stands under a heading such as `Column 1:`, make that its label."""
    card_lines = [index for index, line in enumerate(lines) if line.kind == "cards"]
    if len(card_lines) < 2 or not all(
        index and lines[index].label is None and lines[index - 1].kind == "empty" and lines[index - 1].number
        for index in card_lines
    ):
        return lines
    joined = dict(enumerate(lines))
    for index in card_lines:
        joined[index] = replace(lines[index], label=joined.pop(index - 1).label)
    return list(joined.values())


def _join_headings(lines: list[Line]) -> list[Line]:
    """Give `Freecells:` or `Foundations:` the line under it, where that line is plainly not a column."""
    card_lines = [index for index, line in enumerate(lines) if line.kind == "cards"]
    joined = dict(enumerate(lines))
    for index in card_lines:
        heading, line = lines[index - 1], lines[index]
        if index == 0 or heading.kind not in HEADERS or heading.words or line.label is not None:
            continue
        after = next((lines[at] for at in range(index + 1, len(lines)) if lines[at].kind != "blank"), None)
        stands_alone = after is None or after.kind in (*HEADERS, "prose") or after.label is not None
        if stands_alone and len(card_lines) > 1:
            joined[index] = replace(line, kind=heading.kind)
            del joined[index - 1]
    return list(joined.values())
