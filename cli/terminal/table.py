"""A table that fits the terminal."""

import shutil
import sys
from collections.abc import Sequence

from fcq.cli.terminal.writing import printable

GAP = "  "
CUT = "..."


def table(rows: Sequence[Sequence[str]], sides: str) -> str:
    """`sides` has < or > for each column.

    On a terminal, the columns that do not fit go into further tables below, each led by the first column.
    """
    room = shutil.get_terminal_size(fallback=(sys.maxsize, 0)).columns
    cells = [list(map(printable, row)) for row in rows]
    first, *others = ([row[at] for row in cells] for at in range(len(sides)))
    if sum(max(map(len, column)) + len(GAP) for column in (first, *others)) - len(GAP) > room:
        first = [_cut(text, room // 3) for text in first]
    lead = _aligned(first, sides[0])
    tables = [lead]
    for column, side in zip(others, sides[1:], strict=True):
        column = _aligned([_cut(text, room - len(lead[0] + GAP)) for text in column], side)
        if len(tables[-1][0] + GAP + column[0]) > room:
            tables.append(lead)
        tables[-1] = [line + GAP + text for line, text in zip(tables[-1], column, strict=True)]
    return "\n".join("".join(line.rstrip() + "\n" for line in lines) for lines in tables)


def _aligned(column: list[str], side: str) -> list[str]:
    width = max(map(len, column))
    return [f"{text:{side}{width}}" for text in column]


def _cut(text: str, width: int) -> str:
    """Names often differ only at the end, so the middle goes."""
    half = max(width - len(CUT), 2) // 2
    return text if len(text) <= max(width, 2 * half + len(CUT)) else text[:half] + CUT + text[-half:]
