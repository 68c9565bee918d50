"""Numbered deals."""

from functools import lru_cache

from fcq.solver.kernel.dealer import Dealer, pack_by_suit
from fcq.solver.model.board import Board
from fcq.solver.model.errors import RulesError, check_type
from fcq.solver.model.ranges import COMPILED_NUMBERINGS, DEFAULT_NUMBERING, LAST_SHARED_DEAL, check_deal
from fcq.solver.model.rules import FREECELL, Rules
from fcq.solver.packing import unpack_sound_board

_dealer = lru_cache(maxsize=16)(Dealer)


def deal_packed(number: int, rules: Rules, numbering: str) -> bytes:
    number = check_deal(number, numbering)
    if numbering in COMPILED_NUMBERINGS or number <= LAST_SHARED_DEAL:
        return _dealer(rules).numbered_board(number, numbering == "random")

    from pysol_cards.random import RandomBase, shuffle  # kept out of start-up

    generator = RandomBase.DEALS_PYSOL if numbering == "pysol" else RandomBase.DEALS_PYSOLFC
    return _dealer(rules).board_from(shuffle(pack_by_suit(rules.decks), number, generator)[::-1])


def deal(number: int, rules: Rules = FREECELL, numbering: str = DEFAULT_NUMBERING) -> Board:
    """A numbered deal, laid out for a game. Raises DealError for a number out of range."""
    check_type("rules", rules, Rules, RulesError)
    return unpack_sound_board(deal_packed(number, rules, numbering), rules)
