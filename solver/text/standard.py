"""Boards and moves as fcq prints them, and a short cut for reading such a board."""

from collections.abc import Iterable
from itertools import pairwise

from fcq.solver.model.board import Board
from fcq.solver.model.cards import CARDS_BY_NAME, RANKS
from fcq.solver.model.moves import FOUNDATION, REDEAL, Move, Place
from fcq.solver.model.rules import FREECELL, Rules

CELL_LETTERS = "abcdefgklmno"  # as in fc-solve, which leaves out h, i and j
FOUNDATION_LETTER, REDEAL_CODE = "h", "redeal"
MOST_UNJOINED_COLUMNS = 10  # with more, 112 could be from 1 to 12 or from 11 to 2
CODES_A_LINE = 10
MARK = "# Rules:"


def marked(board: Board) -> str:
    """Under other rules than FreeCell's they follow the last column, where fc-solve has stopped reading."""
    rules = board.rules
    if rules == FREECELL:
        return str(board)
    pairs = (f"{name}={value}".lower() for name, value in ({"game": rules.game} | rules.changes()).items())
    return f"{board}{MARK} {' '.join(pairs)}\n"


def read_standard(text: str, rules: Rules) -> Board | None:
    """None for any other text, and for a faulty board, which the full reader can better explain."""
    if not isinstance(base := rules.base_rank, int):
        return None
    try:
        piles, cells, *columns = (line.split()[1:] for line in text.splitlines() if line[:1] != "#")
        board = Board(
            rules,
            tuple(tuple(map(CARDS_BY_NAME.__getitem__, column)) for column in columns),
            tuple(map(CARDS_BY_NAME.get, cells)),
            tuple((RANKS[base - 1 :] + RANKS).find(pile[-1]) + 1 for pile in piles),
        )
    except (KeyError, ValueError):
        return None
    return board if text == str(board) or text == marked(board) else None


def place_code(place: Place) -> str:
    if place == FOUNDATION:
        return FOUNDATION_LETTER
    return CELL_LETTERS[place.number - 1] if place.kind == "cell" else str(place.number)


def count_code(move: Move, board: Board) -> str:
    """`v` and the count in hex, for a run that goes to an empty column. Elsewhere only one count fits."""
    return f"v{move.count:x}" if move.count > 1 and _is_to_empty_column(move, board) else ""


def move_code(move: Move, board: Board, counts_one: bool = False) -> str:
    """A move that is about to be played on `board`. No two moves have the same code.

    `counts_one` writes `v1` where a reader might move the longest run, as catalogues mean it.
    """
    if move == REDEAL:
        return REDEAL_CODE
    source, target = place_code(move.source), place_code(move.target)
    joiner = "-" if len(board.columns) > MOST_UNJOINED_COLUMNS and (source + target).isdecimal() else ""
    if move.source == FOUNDATION:
        return f"{source}{target}={move.card}"
    could_be_more = counts_one and _is_to_empty_column(move, board) and len([*board.runs_at(move.source)]) > 1
    return source + joiner + target + (count_code(move, board) or "v1" * could_be_more)


def _is_to_empty_column(move: Move, board: Board) -> bool:
    return move.target.kind == "column" and not board.cards_at(move.target)


def in_lines(codes: Iterable[str]) -> list[str]:
    codes = list(codes)
    cuts = range(0, len(codes) + CODES_A_LINE, CODES_A_LINE)
    return [" ".join(codes[start:stop]) for start, stop in pairwise(cuts)]
