"""The steps that read a board in any form but the standard one.

text -> lines (`foreign`, `words`, `labels`, `lines`, `headings`) -> the board's own lines (`sheet`) ->
every card accounted for (`census`, `headers`) -> columns (`shapes`: either `columns` or `rows`).
"""

from fcq.solver.board import Board
from fcq.solver.reading.census import account_for_cards
from fcq.solver.reading.foreign import to_lines
from fcq.solver.reading.headers import read_cells
from fcq.solver.reading.headings import settle_headings
from fcq.solver.reading.layouts import Layout
from fcq.solver.reading.lines import classify
from fcq.solver.reading.shapes import lay_out
from fcq.solver.reading.sheet import Sheet
from fcq.solver.reading.words import clean
from fcq.solver.rules import Rules


def read_typed(text: str, rules: Rules, layout: Layout | None) -> tuple[Board, list[str]]:
    notes: list[str] = []
    sheet = Sheet.of(settle_headings(classify(to_lines(clean(text), rules, notes))), rules)
    notes += sheet.notes()
    foundations = account_for_cards(sheet, rules, notes)
    columns, cells = lay_out(rules, read_cells(sheet.cells, rules, notes), sheet, layout, notes)
    board = Board(rules, columns, cells, foundations)
    board.check()
    return board, notes
