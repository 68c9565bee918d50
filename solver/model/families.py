"""The two families of games. All the games of a family have the same kinds of move."""

from typing import NamedTuple

from fcq.solver.model.cards import KING


class Family(NamedTuple):
    """`kernel/families.py` has the classes that search each."""

    name: str
    cards_home_at_once: int
    moves_pieces: bool  # whether a run moves by its one-suit pieces, rather than card by card

    @property
    def homes_whole_suits(self) -> bool:
        """Whether a suit goes to its foundation in one move, king to ace, and in no other way."""
        return self.cards_home_at_once == KING


FREECELL_FAMILY = Family("freecell", cards_home_at_once=1, moves_pieces=False)
SIMON_FAMILY = Family("simple_simon", cards_home_at_once=KING, moves_pieces=True)
