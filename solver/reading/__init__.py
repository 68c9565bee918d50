"""Reading boards as people type and save them.

text -> lines (`foreign`, `words`, `labels`, `lines`, `headings`) -> the board's own lines (`sheet`) ->
every card accounted for (`census`, `headers`) -> columns (`shapes`: either `columns` or `rows`).
"""

from typing import NamedTuple

from fcq.solver.board import Board
from fcq.solver.errors import BoardError
from fcq.solver.reading.census import account_for_cards
from fcq.solver.reading.foreign import to_lines
from fcq.solver.reading.headers import read_cells
from fcq.solver.reading.headings import settle_headings
from fcq.solver.reading.lines import classify
from fcq.solver.reading.shapes import LAYOUTS, Layout, LayoutError, lay_out
from fcq.solver.reading.sheet import Sheet
from fcq.solver.reading.standard import read_standard
from fcq.solver.reading.words import clean, decode
from fcq.solver.rules import FREECELL, Rules

__all__ = ["LAYOUTS", "MAX_BYTES", "Layout", "LayoutError", "Reading", "parse_board", "read_board"]

MAX_BYTES = 64 * 1024


class Reading(NamedTuple):
    """A board, and whatever had to be interpreted or skipped to get it."""

    board: Board
    notes: list[str]


def read_board(data: str | bytes, rules: Rules = FREECELL, layout: Layout | None = None) -> Reading:
    """Read a board's text or its file's bytes. Raises BoardError, which names the line and the cause.

    `layout` says whether the lines are columns or rows, and is needed only where they could be either.
    """
    if len(data) > MAX_BYTES:
        raise BoardError(f"too big for a board: the limit is {MAX_BYTES // 1024} KiB")
    text = decode(data)
    if layout != "rows" and (standard := read_standard(text, rules)):
        return Reading(standard, [])
    notes: list[str] = []
    sheet = Sheet.of(settle_headings(classify(to_lines(clean(text), rules, notes))), rules)
    notes += sheet.notes()
    foundations = account_for_cards(sheet, rules, notes)
    board = lay_out(
        Board(rules, (), read_cells(sheet.cells, rules, notes), foundations), sheet, layout, notes
    )
    board.check()
    return Reading(board, notes)


def parse_board(text: str | bytes, rules: Rules = FREECELL, layout: Layout | None = None) -> Board:
    """The board that a text shows. Raises BoardError, which names the line and the cause."""
    return read_board(text, rules, layout).board
