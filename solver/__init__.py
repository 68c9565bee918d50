"""Rules, boards, deals and the search.

>>> record = solve(deal(24))
>>> record.verdict
'solved'
"""

from fcq.solver.deals import deal
from fcq.solver.model.board import Board
from fcq.solver.model.cards import Card
from fcq.solver.model.errors import BoardError, DealError, IllegalMoveError, InputError, RulesError
from fcq.solver.model.moves import Move, Place
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Limits, Settings
from fcq.solver.results.record import Record
from fcq.solver.solving.solver import solve
from fcq.solver.text.boards import parse_board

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
