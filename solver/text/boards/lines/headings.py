"""Headings and labels whose meaning depends on the lines around them."""

import re
from collections import Counter
from dataclasses import replace

from fcq.solver.model.errors import BoardError
from fcq.solver.text.boards.lines.line import COLUMN_WORDS, HEADERS, Line
from fcq.solver.text.words import quote

_KNOWN_STEM = re.compile(rf"{COLUMN_WORDS}|row|")
_KNOWN_LABELS = "'Freecells:', 'Foundations:', or ':' for a column"
_HEADINGS = ("columns", "cascades", "stacks", "piles", "tableau")


def settle_headings(lines: list[Line]) -> list[Line]:
    """Join each heading to the cards under it, and make prose of those that head nothing."""
    kept = dict(enumerate(lines))
    places = [at for at, line in kept.items() if line.kind == "cards" and line.label is None]
    for at in places if sum(line.kind == "cards" for line in lines) > 1 else ():
        heading = lines[at - 1]  # such as `Freecells:` or `Column 1:`
        if not at or heading.words or not (heading.kind in HEADERS or (heading.stem and heading.number)):
            continue
        after = next((line for line in lines[at + 1 :] if line.kind != "blank"), None)
        if after is None or after.kind == "prose" or after.label is not None:  # so it is not one of many
            kind = heading.kind if heading.kind in HEADERS else "cards"
            kept[at] = replace(lines[at], kind=kind, label=kept.pop(at - 1).label)
    stems = Counter(line.stem for line in kept.values() if line.kind == "cards")
    return [
        replace(line, kind="prose") if line.kind == "empty" and not _names_column(line, stems) else line
        for line in kept.values()
    ]


def check_labels(lines: list[Line]) -> None:
    """Refuse a line whose label is unlike the others: it may be the cells under a name that we don't know."""
    stems = Counter(line.stem for line in lines)
    odd = [line for line in lines if not _names_column(line, stems)]
    if 0 < len(odd) < len(lines):
        raise BoardError(f"{odd[0].where}: unknown label {quote(odd[0].label or '')}; write {_KNOWN_LABELS}")


def _names_column(line: Line, stems: Counter[str | None]) -> bool:
    """Whether a line's label is one for a column, among lines whose labels have these stems."""
    if line.kind == "empty" and line.stem in _HEADINGS and line.number is None:
        return stems[line.stem] > 0
    if line.stem is None or _KNOWN_STEM.fullmatch(line.stem):
        return True
    if len(line.stem) == 1 and line.number is None:  # A: B: C:
        return 2 * sum(count for stem, count in stems.items() if len(stem or "") == 1) > stems.total()
    return 2 * stems[line.stem] > stems.total()
