"""Moves, and the places that they join."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from fcq.solver.model.cards import Card


class Place(NamedTuple):
    """A column or a cell, counted from 1, or the foundations. A redeal has a place of its own."""

    kind: Literal["column", "cell", "foundation", "redeal"]
    number: int = 0

    def __str__(self) -> str:
        return f"{self.kind} {self.number}" if self.kind in ("column", "cell") else self.kind


FOUNDATION, REDEALING = Place("foundation"), Place("redeal")


@dataclass(frozen=True, slots=True)
class Move:
    """`count` cards, of which `card` is the deepest, going from one place to another.

    A redeal has no cards. `auto` marks one that a program makes by itself. It is the same move either way.
    """

    card: Card | None
    count: int
    source: Place
    target: Place
    auto: bool = field(default=False, compare=False)

    def to_json(self) -> dict[str, int | str | None]:
        fields: dict[str, int | str | None] = {"card": self.card and str(self.card), "count": self.count}
        fields |= {"from": str(self.source), "to": str(self.target)}
        return fields | {"auto": True} if self.auto else fields

    def __repr__(self) -> str:
        if self.card is None:
            return "<redeal>"
        more = f" and {self.count - 1} more" if self.count > 1 else ""
        return f"<{self.card}{more} from {self.source} to {self.target}>"


REDEAL = Move(None, 0, REDEALING, REDEALING)
