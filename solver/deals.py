"""Numbered deals."""

from functools import lru_cache

from fcq.solver.kernel.dealer import Dealer, pack_by_suit
from fcq.solver.model.board import Board
from fcq.solver.model.cards import ACE, DECK
from fcq.solver.model.errors import RulesError, check_type
from fcq.solver.model.ranges import COMPILED_NUMBERINGS, DEFAULT_NUMBERING, LAST_SHARED_DEAL, check_deal
from fcq.solver.model.rules import FREECELL, Rules
from fcq.solver.packing import GAP, pack_board, unpack_sound_board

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


def number_of(board: Board) -> int | None:
    """The Microsoft or FreeCell Pro number of a new deal. Raises RulesError if its game hides that."""
    from fcq.solver.kernel.finder import numbers_of  # kept out of start-up

    rules, shape = board.rules, board.rules.deal
    moves_cards = (
        shape.aces_home != "none" or shape.first_row or shape.sinks_kings or shape.shape == "kings_lead"
    )
    if moves_cards or rules.decks > 1 or rules.base_rank != ACE:
        raise RulesError(
            f"a deal of {rules.in_brief()} does not show the order of its pack, which tells its number"
        )
    # Laying out the pack in its own order shows which card of it each place gets.
    places, cards = _dealer(rules).board_from(range(len(DECK))), pack_board(board)
    if len(places) != len(cards) or any(board.foundations):
        return None
    pack = [card for _, card in sorted(zip(places[4:], cards[4:], strict=True))][: len(DECK)]
    numbers = numbers_of(pack) if GAP not in pack else ()
    return next((number for number in numbers if number and deal(number, rules) == board), None)
