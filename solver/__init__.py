"""Rules, boards, deals and the search.

>>> record = solve(deal(24))
>>> record.verdict
'solved'
"""

from fcq.solver.board import Board
from fcq.solver.cards import Card
from fcq.solver.deals import deal
from fcq.solver.errors import BoardError, DealError, IllegalMoveError, InputError, RulesError
from fcq.solver.moves import Move, Place
from fcq.solver.reading import parse_board
from fcq.solver.record import Record
from fcq.solver.rules import Rules
from fcq.solver.settings import Limits, Settings
from fcq.solver.solving import solve

__all__ = [
    "Board",
    "BoardError",
    "Card",
    "DealError",
    "IllegalMoveError",
    "InputError",
    "Limits",
    "Move",
    "Place",
    "Record",
    "Rules",
    "RulesError",
    "Settings",
    "deal",
    "parse_board",
    "solve",
]
