"""What fc-solve 5.0.0 prints, to the byte. Callers depend on its trailing spaces and blank lines."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from fcq.solver.model.board import Board
from fcq.solver.model.cards import RANKS, SUITS, Card
from fcq.solver.model.moves import FOUNDATION, Move, Place
from fcq.solver.model.outcome import Verdict
from fcq.solver.text.standard import CODES_A_LINE, FOUNDATION_LETTER, count_code, place_code

HEADER = "-=-=-=-=-=-=-=-=-=-=-=-\n\n"
SEPARATOR = "\n\n====================\n\n"
CELLS_A_ROW = 4
PILES_OFFSET = 24


class Style(NamedTuple):
    """The output flags."""

    states: bool = True
    moves: bool = False
    notation: Literal["standard", "extended"] | None = None
    parseable: bool = False
    ten_as_t: bool = False
    show_limits: bool = False
    hint: bool = False
    progress: bool = False
    state_in_progress: bool = False
    parent_in_progress: bool = False


def line_of_play(board: Board, moves: Sequence[Move], style: Style) -> Iterator[str]:
    yield HEADER
    if style.states:
        yield _state(board, style) + SEPARATOR
    for number, move in enumerate(moves, 1):
        said = _code(move, board, style) + " " if style.notation else _sentence(move)
        board = board.play(move)
        if style.states:
            heading = f"{'Move: ' if style.notation else ''}{said}\n\n" if style.moves else ""
            yield heading + _state(board, style) + SEPARATOR
        elif style.notation:
            yield said + ("" if number % CODES_A_LINE else "\n")
        else:
            yield said + SEPARATOR
    if style.notation and not style.states:
        yield "\n\n"


def closing_lines(verdict: Verdict, checked: int, generated: int, style: Style) -> str:
    if verdict == "solved":
        words = "This game is solveable."
    elif verdict == "undecided" and style.show_limits:
        words = "Iterations count exceeded."
    else:
        words = "I could not solve this game."
    return f"{words}\nTotal number of states checked is {checked}.\nThis scan generated {generated} states.\n"


def progress_lines(iteration: int, depth: int, stored: int, board: Board, style: Style) -> str:
    text = f"Iteration: {iteration}\nDepth: {depth}\nStored-States: {stored}\nScan: \n"
    if style.parent_in_progress:
        text += "Parent Iteration: 0\n"
    text += "\n"
    if style.state_in_progress:
        text += _state(board, style) + "\n---------------\n\n\n"
    return text


def _sentence(move: Move) -> str:
    if move.target == FOUNDATION and move.count > 1:
        return f"Move the sequence on top of Stack {move.source.number - 1} to the foundations"
    cards = f"{move.count} cards" if move.source.kind == move.target.kind == "column" else "a card"
    return f"Move {cards} from {_place(move.source)} to {_place(move.target)}"


def _place(place: Place) -> str:
    if place == FOUNDATION:
        return "the foundations"
    return f"{'stack' if place.kind == 'column' else 'freecell'} {place.number - 1}"


def _code(move: Move, board: Board, style: Style) -> str:
    if move.target == FOUNDATION and move.count > 1:  # in this one code, the columns count from 0
        return f"{move.source.number - 1}{FOUNDATION_LETTER}"
    count = count_code(move, board) if style.notation == "extended" else ""
    return place_code(move.source) + place_code(move.target) + count


def _state(board: Board, style: Style) -> str:
    return "".join(line + "\n" for line in (_listed if style.parseable else _drawn)(board, style))


def _listed(board: Board, style: Style) -> Iterator[str]:
    yield f"Foundations: {' '.join(_piles(board, style))} "
    yield "Freecells:" + "".join(f" {_card(card, style):>3}" for card in board.cells)
    for column in board.columns:
        yield ": " + " ".join(_card(card, style) for card in column)


def _drawn(board: Board, style: Style) -> Iterator[str]:
    cell_rows = [board.cells[at : at + CELLS_A_ROW] for at in range(0, len(board.cells), CELLS_A_ROW)]
    for cells, piles in zip_longest(cell_rows, _piles(board, style)):
        row = _row(cells or (), style)
        yield row.ljust(PILES_OFFSET) + piles if piles else row
        if cells:
            yield "--- " * len(cells)
    yield from ("", "", " -- " * len(board.columns))
    for cards in zip_longest(*board.columns):
        yield _row(cards, style)


def _row(cards: Sequence[Card | None], style: Style) -> str:
    return "".join(f"{_card(card, style):>3} " for card in cards)


def _piles(board: Board, style: Style) -> list[str]:
    """The foundations of each deck."""
    piles = [f"{SUITS[pile % 4]}-{_rank(top, style)}" for pile, top in enumerate(board.foundations)]
    return [" ".join(piles[at : at + 4]) for at in range(0, len(piles), 4)]


def _card(card: Card | None, style: Style) -> str:
    return _rank(card.rank, style) + card.suit if card else ""


def _rank(rank: int, style: Style) -> str:
    return "10" if rank == 10 and not style.ten_as_t else ("0" + RANKS)[rank]
