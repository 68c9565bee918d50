"""The foundations, as the tops of their piles in the order of `Board.foundations`."""

import re
from collections import Counter

from fcq.solver.model.cards import ACE, DECK, KING, SUITS, Card
from fcq.solver.model.rules import Rules
from fcq.solver.text.boards.lines.line import Line

_ZERO = re.compile(r"(?<!\d)0(?!\d)")


def read_foundations(line: Line | None, in_play: Counter[Card], rules: Rules) -> tuple[int, ...]:
    tops = [0] * (4 * rules.decks)
    for first, suit in enumerate(SUITS):
        home = KING * rules.decks - sum(count for card, count in in_play.items() if card.suit == suit)
        ranks = [
            # `H-0` is an empty pile. So is `0H`, unless the suit has a ten's worth of cards at home.
            0 if _ZERO.search(word.text) and ("-" in word.text or home < 10) else word.card.rank
            for word in (line.words if line else ())
            if word.card and word.card.suit == suit
        ]
        if len(ranks) > rules.decks:  # every card is listed, or else the last mention wins, as in fc-solve
            ranks = _piles_of(ranks, rules.decks) or ranks[-rules.decks :]
        for deck, rank in enumerate(ranks):  # PySolFC may name a suit that Simple Simon finished by its ace
            is_finished = rules.family.homes_whole_suits and rank == ACE and home >= KING
            tops[first + 4 * deck] = KING if is_finished else rank
    return tuple(tops)


def cards_at_home(tops: tuple[int, ...]) -> Counter[Card]:
    return Counter(card for pile, top in enumerate(tops) for card in DECK[pile % 4 : 4 * top : 4])


def foundations_of(cards: Counter[Card], rules: Rules) -> tuple[int, ...] | None:
    """The foundations that hold just these cards, if there are any."""
    tops = [0] * (4 * rules.decks)
    for first, suit in enumerate(SUITS):
        piles = _piles_of([card.rank for card in cards.elements() if card.suit == suit], rules.decks)
        if piles is None or (rules.family.homes_whole_suits and set(piles) - {0, KING}):
            return None
        tops[first::4] = piles
    return tuple(tops)


def _piles_of(ranks: list[int], decks: int) -> list[int] | None:
    """The tops of the piles that cards of one suit make, or None if they don't make piles from the ace up."""
    tops = [0] * decks
    for rank in sorted(ranks):
        if rank - 1 not in tops:
            return None
        tops[tops.index(rank - 1)] = rank
    return tops
