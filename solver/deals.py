"""Numbered deals."""

from functools import lru_cache

from fcq.solver.kernel.dealer import Dealer, pack_by_suit
from fcq.solver.model.board import Board
from fcq.solver.model.checks import check_type, shown, whole_number
from fcq.solver.model.errors import DealError, RulesError
from fcq.solver.model.rules import FREECELL, Rules, check_name
from fcq.solver.packing import unpack_sound_board

# The last deal of each numbering.
NUMBERINGS = {"microsoft": 2**33 - 1, "pysol": 2**64 - 1, "pysolfc": 10**20 - 1}
LAST_SHARED_DEAL = 32000  # up to here the PySol numberings deal as Microsoft's does

_dealer = lru_cache(maxsize=16)(Dealer)


def check_deal(number: object, numbering: str) -> int:
    """The number as an int. Raises DealError unless the numbering has this deal."""
    check_name("numbering", numbering, NUMBERINGS)
    whole, last = whole_number(number), NUMBERINGS[numbering]
    if whole is None or not 1 <= whole <= last:
        raise DealError(f"there is no deal {shown(number)}: {numbering} deals go from 1 to {last}")
    return whole


def deal_packed(number: int, rules: Rules, numbering: str) -> bytes:
    number = check_deal(number, numbering)
    if numbering == "microsoft" or number <= LAST_SHARED_DEAL:
        return _dealer(rules).microsoft_board(number)

    from pysol_cards.random import RandomBase, shuffle  # kept out of start-up

    generator = RandomBase.DEALS_PYSOL if numbering == "pysol" else RandomBase.DEALS_PYSOLFC
    return _dealer(rules).board_from(shuffle(pack_by_suit(rules.decks), number, generator)[::-1])


def deal(number: int, rules: Rules = FREECELL, numbering: str = "microsoft") -> Board:
    """A numbered deal, laid out for a game. Raises DealError for a number out of range."""
    check_type("rules", rules, Rules, RulesError)
    return unpack_sound_board(deal_packed(number, rules, numbering), rules)
