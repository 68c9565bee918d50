"""The stages that read a board in any form but the standard one.

text -> lines (`json_boards`, `drawn`, `words`, `labels`, `line`, `headings`) -> each board's own lines
(`board_lines`) -> every card counted (`counting`, `foundations`) -> `cells`, and the `tableau` from
`one_line`, `columns` or `rows`.
"""

from contextlib import suppress

from fcq.solver.model.board import Board
from fcq.solver.model.cards import DECK
from fcq.solver.model.errors import BoardError
from fcq.solver.model.rules import Rules
from fcq.solver.text.boards.board_lines import BoardLines, split_boards
from fcq.solver.text.boards.cells import read_cells, with_dealt_cells
from fcq.solver.text.boards.counting import count_cards
from fcq.solver.text.boards.layouts import Layout
from fcq.solver.text.boards.lines.headings import check_labels, settle_headings
from fcq.solver.text.boards.lines.json_boards import to_lines
from fcq.solver.text.boards.lines.line import classify
from fcq.solver.text.boards.tableau.layout import Tableau
from fcq.solver.text.boards.tableau.one_line import unfold
from fcq.solver.text.words import clean


def read_typed(
    text: str, rules: Rules, layout: Layout | None, in_doubt: Layout | None, first_only: bool, first_line: int
) -> tuple[Board, list[str]]:
    """The first board that `split_boards` finds. Any later one must be a position of its solution."""
    notes: list[str] = []
    boards = split_boards(settle_headings(classify(to_lines(clean(text), rules, notes, first_line))), rules)
    found = next(boards)
    first = last = _read(found, rules, layout, in_doubt)
    for later in () if first_only else boards:
        board = None
        with suppress(BoardError):
            board = _read(later, rules, layout, in_doubt) if later.is_complete or later.written[2:] else None
        if board and _are_a_move_apart(last, board):
            last = board  # the next position of a printed solution, whose end may be cut off
        elif board or (last is first and _is_most_of_a_board(later)):
            raise BoardError("it holds more than one board; give each board a file of its own")
    return first, notes + found.notes


def _read(found: BoardLines, rules: Rules, layout: Layout | None, in_doubt: Layout | None) -> Board:
    foundations = count_cards(found, rules)
    check_labels(found.written)
    found, layout = unfold(found, rules, layout, in_doubt)
    found = with_dealt_cells(found, rules)
    cells = read_cells(found, rules)
    return Board(rules, tuple(Tableau(found, rules).read(layout, in_doubt)), cells, foundations)


def _are_a_move_apart(before: Board, after: Board) -> bool:
    """Whether cards went from the end of one place to another. The rules are not asked: they may differ."""
    places = [(before.cards_at(place), after.cards_at(place)) for place in before.places()]
    at_the_end = all(old[: len(new)] == new[: len(old)] for old, new in places)
    changes = sum(old != new for old, new in places) + (before.foundations != after.foundations)
    return at_the_end and changes == 2


def _is_most_of_a_board(found: BoardLines) -> bool:
    """A list of moves may name every card too, but it has few on a line."""
    cards = {card for line in found.body if len(line.cards) > 2 * len(line.strays) + 2 for card in line.cards}
    return found.is_complete or 2 * len(cards) > len(DECK) or bool(cards and found.foundations)
