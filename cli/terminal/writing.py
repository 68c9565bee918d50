"""Writing to a terminal: lines, long text, tables and cards."""

import errno
import os
import re
import sys
from collections.abc import Sequence

import click

_ERASE_LINE = "\r\x1b[K"
_status_shown = False
WIDTH = 80
# A short bracket stays whole: the end of a cost, such as `12 ms)`, would pass for a move or a card.
_PHRASE_END = re.compile(r"(?<=[,;])(?= )(?![^(]{0,24}\))|(?<! )(?= +\()")
_WORD_END = re.compile(r"(?<! )(?= )")
GAP = "  "
CUT = "..."
_SIGNS = {"H": "\u2665", "C": "\u2663", "D": "\u2666", "S": "\u2660"}
_CARD = re.compile(r"\b([A2-9TJQK])([HCDS])\b")


def printable(text: str) -> str:
    """Users' text with control characters escaped, so that it can't move the cursor or forge a line."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def write(text: str) -> None:
    """Send results to standard output at once. The caller has made users' text printable."""
    if _status_shown and sys.stdout.isatty():
        show_status("")
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # its name for a closed pipe
            raise BrokenPipeError from None
        raise


def note(message: str) -> None:
    """Tell the user something in one line on standard error. The message may hold users' text."""
    show_status("")
    print(printable(message), file=sys.stderr, flush=True)


def show_status(line: str) -> None:
    """Show a line on standard error until the next thing is written. An empty one erases it."""
    global _status_shown
    if line or _status_shown:
        print(_ERASE_LINE + line, end="", file=sys.stderr, flush=True)
    _status_shown = bool(line)


def fold(text: str, lead: str = "", indent: int = 2) -> str:
    """Whole lines, broken between phrases where that will do. `lead` may hold a path, so it stays whole."""
    if len(lead) + len(text) <= WIDTH:
        return f"{lead}{text}\n"
    lines = [lead]
    for phrase in _PHRASE_END.split(text):
        for piece in [phrase] if indent + len(phrase) <= WIDTH else _WORD_END.split(phrase):
            if piece.startswith(" ") and len(lines[-1] + piece) > WIDTH:
                lines.append(" " * indent + piece.lstrip())
            else:
                lines[-1] += piece
    return "\n".join(lines) + "\n"


def table(rows: Sequence[Sequence[str]], sides: str) -> str:
    """`sides` has < or > for each column.

    On a terminal, the columns that do not fit go into further tables below, each led by the first column.
    """
    import shutil  # kept out of start-up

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


def with_suit_signs(text: str) -> str:
    """For standard output. A pipe gets the text as it is; fcq reads either back."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb" or sys.stdout.encoding.lower() != "utf-8":
        return text

    def shown(card: re.Match[str]) -> str:
        name = card[1] + _SIGNS[card[2]]
        return click.style(name, fg="red") if card[2] in "HD" and not os.environ.get("NO_COLOR") else name

    return _CARD.sub(shown, text)
