"""One move of a solution as it was written, which may leave open which move is meant."""

from enum import Enum
from typing import NamedTuple

from fcq.solver.model.board import Board
from fcq.solver.model.cards import KING, Card
from fcq.solver.model.moves import Place


class Unnamed(Enum):
    """Some cell or column. As a target, it is the first that is empty."""

    CELL = "cell"
    COLUMN = "column"


End = Place | Unnamed | Card  # a card stands for the place where it lies
Route = tuple[End, End]


class WrittenMove(NamedTuple):
    """A move along one of `routes`, with its count and cards as far as they were given."""

    where: str
    text: str
    routes: tuple[Route, ...]
    count_given: int | None = None
    cards: tuple[Card, ...] = ()  # deepest first
    most_to_empty: int = KING  # how many cards may go to an empty column when the count is not given
    is_marked_auto: bool = False


class WrittenPosition(NamedTuple):
    """The position after a move that was not itself written."""

    where: str
    text: str
    after: Board


Written = WrittenMove | WrittenPosition
