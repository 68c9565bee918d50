"""Playing cards."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple, Self

from fcq.solver.model.errors import BoardError, shown, whole_number

ACE, KING = 1, 13
RANKS = "A23456789TJQK"
SUITS = "HCDS"  # the order of the foundations; colours alternate


class _RankAndSuit(NamedTuple):  # which may not have a constructor of its own
    rank: int
    suit: str


class Card(_RankAndSuit):
    """A rank from 1 (ace) to 13 (king), and a suit letter. Raises BoardError."""

    __slots__ = ()

    def __new__(cls, rank: int, suit: str) -> Self:
        number = whole_number(rank)
        if number is None or not ACE <= number <= KING:
            raise BoardError(f"a card's rank is {ACE} to {KING}, not {shown(rank)}")
        if not (isinstance(suit, str) and len(suit) == 1 and suit in SUITS):
            raise BoardError(f"a card's suit is one of {', '.join(SUITS)}, not {shown(suit)}")
        return tuple.__new__(cls, (number, suit))

    @classmethod
    def _make(cls, iterable: Iterable[Any]) -> Self:  # type: ignore[override]
        return cls(*iterable)  # `_replace` comes this way

    @property
    def is_red(self) -> bool:
        return self.suit in "HD"

    def height(self, base: int) -> int:
        """Its place on a foundation that starts with this rank, from 1."""
        return (self.rank - base) % KING + 1

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return f"<{self}>"


# A card's index here is its number in the kernel and in packed boards.
DECK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in SUITS)
CARDS_BY_NAME = {str(card): card for card in DECK}


@cache
def foundation_cards(suit: str, base: int) -> tuple[Card, ...]:
    """All of a suit, in the order in which they go home."""
    return tuple(sorted((card for card in DECK if card.suit == suit), key=lambda card: card.height(base)))
