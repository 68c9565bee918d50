"""Moves, and the places that they join."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from fcq.solver.model.cards import Card


class Place(NamedTuple):
    """A column or a cell, counted from 1, or the foundations."""

    kind: Literal["column", "cell", "foundation"]
    number: int = 0

    def __str__(self) -> str:
        return self.kind if self.kind == "foundation" else f"{self.kind} {self.number}"


FOUNDATION = Place("foundation")


@dataclass(frozen=True, slots=True)
class Move:
    """`count` cards, of which `card` is the deepest, going from one place to another.

    `auto` marks one that a program makes by itself. It is the same move either way.
    """

    card: Card
    count: int
    source: Place
    target: Place
    auto: bool = field(default=False, compare=False)

    def to_json(self) -> dict[str, int | str]:
        fields: dict[str, int | str] = {"card": str(self.card), "count": self.count}
        fields |= {"from": str(self.source), "to": str(self.target)}
        return fields | {"auto": True} if self.auto else fields

    def __repr__(self) -> str:
        more = f" and {self.count - 1} more" if self.count > 1 else ""
        return f"<{self.card}{more} from {self.source} to {self.target}>"
