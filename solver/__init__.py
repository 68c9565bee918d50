"""Rules, boards, deals and the search.

>>> record = solve(deal(24))
>>> record.verdict
'solved'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from fcq.solver.deals import deal
from fcq.solver.model.board import Board
from fcq.solver.model.cards import Card
from fcq.solver.model.errors import BoardError, DealError, IllegalMoveError, InputError, RulesError
from fcq.solver.model.moves import Move, Place
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Limits, Settings
from fcq.solver.results.record import Record
from fcq.solver.solving.library import solve, solve_deals

if TYPE_CHECKING:
    from fcq.solver.play.analysis import Analysis, hint
    from fcq.solver.play.verifying import Replay, verify
    from fcq.solver.text.collections import parse_board

# Imported when first used, since every command's start-up comes through here.
_LATER = {
    "Analysis": "play.analysis",
    "hint": "play.analysis",
    "verify": "play.verifying",
    "Replay": "play.verifying",
    "parse_board": "text.collections",
}

__all__ = [
    "Analysis",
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
    "Replay",
    "Rules",
    "RulesError",
    "Settings",
    "deal",
    "hint",
    "parse_board",
    "solve",
    "solve_deals",
    "verify",
]


def __getattr__(name: str) -> object:
    if name not in _LATER:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LATER[name]}"), name)
