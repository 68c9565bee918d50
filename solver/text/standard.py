"""A board as fcq prints it, and a short cut for reading just that, as in a folder of generated boards."""

from fcq.solver.model.board import Board
from fcq.solver.model.cards import CARDS_BY_NAME, RANKS
from fcq.solver.model.rules import FREECELL, Rules


def marked(board: Board) -> str:
    """Under other rules than FreeCell's they follow the last column, where fc-solve has stopped reading."""
    rules = board.rules
    if rules == FREECELL:
        return str(board)
    pairs = (f"{name}={value}".lower() for name, value in ({"game": rules.game} | rules.changes()).items())
    return f"{board}# Rules: {' '.join(pairs)}\n"


def read_standard(text: str, rules: Rules) -> Board | None:
    """None for any other text, and for a faulty board, which the full reader can better explain."""
    try:
        piles, cells, *columns = (line.split()[1:] for line in text.splitlines() if line[:1] != "#")
        board = Board(
            rules,
            tuple(tuple(map(CARDS_BY_NAME.__getitem__, column)) for column in columns),
            tuple(map(CARDS_BY_NAME.get, cells)),
            tuple(RANKS.find(pile[-1]) + 1 for pile in piles),
        )
    except (KeyError, ValueError):
        return None
    return board if text == str(board) or text == marked(board) else None
