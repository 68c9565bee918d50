"""A short cut for text that is exactly what `str(board)` gives, as in a folder of generated boards."""

from fcq.solver.model.board import Board
from fcq.solver.model.cards import CARDS_BY_NAME, RANKS
from fcq.solver.model.rules import Rules


def read_standard(text: str, rules: Rules) -> Board | None:
    """None for any other text, and for a faulty board, which the full reader can better explain."""
    try:
        piles, cells, *columns = (line.split()[1:] for line in text.splitlines())
        board = Board(
            rules,
            tuple(tuple(map(CARDS_BY_NAME.__getitem__, column)) for column in columns),
            tuple(map(CARDS_BY_NAME.get, cells)),
            tuple(RANKS.find(pile[-1]) + 1 for pile in piles),
        )
    except (KeyError, ValueError):
        return None
    return board if str(board) == text else None
