"""A board with the notes on how it was read."""

from fcq.solver.model.rules import UNNAMED, NamedRules
from fcq.solver.text import Asked, collections


def read_board(text, rules=None, layout=None, in_doubt=None, first_only=False):
    asked = Asked(NamedRules.all_of(rules) if rules else UNNAMED, layout, in_doubt)
    board, notes, _ = collections.read_board(text, asked, first_only)
    return board, list(notes)
