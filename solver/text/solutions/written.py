"""One move of a solution as it was written, which may leave open which move is meant."""

from collections.abc import Iterator
from dataclasses import dataclass

from fcq.solver.model.board import Board
from fcq.solver.model.cards import KING, Card
from fcq.solver.model.errors import IllegalMoveError
from fcq.solver.model.moves import FOUNDATION, Move, Place

Route = tuple[Place, Place]


@dataclass(frozen=True)
class Written:
    """`where` and `text` name it in messages."""

    where: str
    text: str

    def meanings(self, board: Board) -> list[Move]:
        """The legal moves that it could mean, likeliest first. Raises IllegalMoveError for none."""
        raise NotImplementedError


@dataclass(frozen=True)
class WrittenMove(Written):
    """A move along one of `routes`, with its count and cards as far as they were given."""

    routes: tuple[Route, ...]
    count: int | None = None
    cards: tuple[Card, ...] = ()  # deepest first
    most_to_empty: int = KING  # how many cards may go to an empty column when the count is not given

    def meanings(self, board: Board) -> list[Move]:
        moves, objections = [], []
        for source, target in self.routes:
            for move in self._attempts(board, source, target):
                try:
                    board.play(move)
                    self._check_cards(board.cards_at(source)[-move.count :], source)
                except IllegalMoveError as objection:
                    objections.append(objection)
                else:
                    moves.append(move)
        if not moves:
            raise objections[0]
        return moves

    def _attempts(self, board: Board, source: Place, target: Place) -> Iterator[Move]:
        """At least one move, legal or not, so that the rules can say what is wrong."""
        places = board.places()
        cards = board.cards_at(source) if source in places else ()
        for count in [self.count] if self.count is not None else self._counts(board, cards, target):
            named = self.cards[:1] or cards[-count:][:1] or [Card(KING, "S")]
            yield Move(named[0], count, source, target)

    def _counts(self, board: Board, cards: tuple[Card, ...], target: Place) -> list[int]:
        """How many cards a move may take when that is not written."""
        if target == FOUNDATION:
            return [min(KING, len(cards)) if board.rules.family.homes_whole_suits else 1]
        if target.kind == "cell" or target not in board.places() or not cards:
            return [1]
        counts = range(1, min(len(cards), KING) + 1)
        if under := board.cards_at(target):
            return [count for count in counts if board.rules.builds(cards[-count], under[-1])][:1] or [1]
        return list(counts[: self.most_to_empty])

    def _check_cards(self, run: tuple[Card, ...], source: Place) -> None:
        if run[: len(self.cards)] != self.cards:
            raise IllegalMoveError(f"the cards to move from {source} are {' '.join(map(str, run))}")


@dataclass(frozen=True)
class WrittenPosition(Written):
    """The position after a move that was not itself written."""

    after: Board

    def meanings(self, board: Board) -> list[Move]:
        growth = {
            place: len(self.after.cards_at(place)) - len(board.cards_at(place)) for place in board.places()
        }
        source, target = min(growth, key=growth.__getitem__), max(growth, key=growth.__getitem__)
        if count := -min(growth[source], 0):
            target = target if growth[target] > 0 else FOUNDATION
            move = Move(board.cards_at(source)[-count], count, source, target)
            if board.play(move) == self.after:
                return [move]
        raise IllegalMoveError("no single move leads to this position")
