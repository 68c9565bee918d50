"""Playing cards."""

from typing import NamedTuple

ACE, KING = 1, 13
RANKS = "A23456789TJQK"
SUITS = "HCDS"  # the order of the foundations; colours alternate


class Card(NamedTuple):
    """A rank from 1 (ace) to 13 (king), and a suit letter."""

    rank: int
    suit: str

    @property
    def is_red(self) -> bool:
        return self.suit in "HD"

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return f"<{self}>"


# A card's index here is its number in the kernel and in packed boards.
DECK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in SUITS)
