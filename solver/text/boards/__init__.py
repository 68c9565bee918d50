"""Reading boards as people type and save them."""

from typing import NamedTuple

from fcq.solver.model.board import Board
from fcq.solver.model.errors import BoardError
from fcq.solver.model.rules import FREECELL, Rules
from fcq.solver.text.boards.layouts import LAYOUTS, Layout, LayoutError
from fcq.solver.text.boards.standard import read_standard

__all__ = ["LAYOUTS", "MAX_BYTES", "Layout", "LayoutError", "Reading", "parse_board", "read_board"]

MAX_BYTES = 64 * 1024


class Reading(NamedTuple):
    """A board, and whatever had to be interpreted or skipped to get it."""

    board: Board
    notes: list[str]


def read_board(
    data: str | bytes,
    rules: Rules = FREECELL,
    layout: Layout | None = None,
    *,
    in_doubt: Layout | None = None,
    first_only: bool = False,
    first_line: int = 1,
) -> Reading:
    """Read a board's text or its file's bytes. Raises BoardError, which names the line and the cause.

    `layout` says whether the lines are columns or rows, and is needed only where they could be either.
    `in_doubt` chooses only there. A second board is refused, unless `first_only` passes over it.
    Messages count the lines from `first_line`.
    """
    if len(data) > MAX_BYTES:
        raise BoardError(f"too big for a board: the limit is {MAX_BYTES // 1024} KiB")
    may_be_standard = layout != "rows"
    undecoded = data if isinstance(data, str) else data.decode("latin-1")  # standard text is ASCII
    if may_be_standard and (standard := read_standard(undecoded, rules)):
        return Reading(standard, [])

    from fcq.solver.text.words import decode  # kept out of start-up

    text = decode(data)
    if may_be_standard and text != undecoded and (standard := read_standard(text, rules)):
        return Reading(standard, [])

    from fcq.solver.text.boards.typed import read_typed  # kept out of start-up

    return Reading(*read_typed(text, rules, layout, in_doubt, first_only, first_line))


def parse_board(text: str | bytes, rules: Rules = FREECELL, layout: Layout | None = None) -> Board:
    """The board that a text shows. Raises BoardError, which names the line and the cause."""
    return read_board(text, rules, layout).board
