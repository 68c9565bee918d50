"""A short cut for text that is exactly what `str(board)` gives, as in a folder of generated boards."""

from fcq.solver.model.board import Board
from fcq.solver.model.cards import DECK, RANKS
from fcq.solver.model.rules import Rules

_CARDS = {str(card): card for card in DECK}


def read_standard(text: str, rules: Rules) -> Board | None:
    """None for any other text, and for a faulty board, which the full reader can better explain."""
    try:
        piles, cells, *columns = (line.split()[1:] for line in text.splitlines())
        board = Board(
            rules,
            tuple(tuple(map(_CARDS.__getitem__, column)) for column in columns),
            tuple(map(_CARDS.get, cells)),
            tuple(RANKS.find(pile[-1]) + 1 for pile in piles),
        )
    except (KeyError, ValueError):
        return None
    return board if str(board) == text else None
