"""The moves that a written one may mean on a board."""

from collections.abc import Iterator

from fcq.solver.model.board import Board
from fcq.solver.model.cards import KING, Card
from fcq.solver.model.errors import IllegalMoveError
from fcq.solver.model.moves import FOUNDATION, REDEAL, REDEALING, Move, Place
from fcq.solver.model.written import End, Unnamed, Written, WrittenMove, WrittenPosition

_ANY_CARD = Card(KING, "S")  # for a move from where there is none


def meanings(written: Written, board: Board) -> list[Move]:
    """The legal moves that it could mean, likeliest first. Raises IllegalMoveError for none."""
    if isinstance(written, WrittenPosition):
        return [_move_between(board, written.after)]
    if written.routes == ((REDEALING, REDEALING),):
        board.play(REDEAL)
        return [REDEAL]
    moves, objections = [], []
    for move in _attempts(written, board):
        try:
            board.play(move)
            _check_cards(written, board.cards_moved(move), move.source)
        except IllegalMoveError as objection:
            objections.append(objection)
        else:
            moves.append(move)
    if not moves:
        raise objections[0]
    return moves


def _attempts(written: WrittenMove, board: Board) -> Iterator[Move]:
    """At least one move, legal or not, so that the rules can say what is wrong."""
    for start, end in written.routes:
        for source in _sources(start, board):
            for target in _targets(end, board):
                for card, count in _runs(written, board, source, target, isinstance(start, Card)):
                    yield Move(card, count, source, target)


def _runs(
    written: WrittenMove, board: Board, source: Place, target: Place, by_card: bool
) -> list[tuple[Card, int]]:
    """What may be meant, each as its deepest card and its count."""
    if source == FOUNDATION:
        tops = written.cards[:1] or board.foundation_tops() or [_ANY_CARD]
        return [(card, 1 if written.count_given is None else written.count_given) for card in tops]
    cards = board.cards_at(source) if board.has_place(source) else ()
    if written.count_given is not None:
        counts = [written.count_given]
    elif by_card:
        counts = [count for count, card in enumerate(reversed(cards), 1) if card == written.cards[0]]
    else:
        counts = _counts(written, board, cards, target)
    return [((written.cards or cards[-count:] or [_ANY_CARD])[0], count) for count in counts]


def _counts(written: WrittenMove, board: Board, cards: tuple[Card, ...], target: Place) -> list[int]:
    """How many cards a move may take when that is not written."""
    if target == FOUNDATION:
        return [min(KING, len(cards)) if board.rules.family.homes_whole_suits else 1]
    if target.kind == "cell" or not board.has_place(target) or not cards:
        return [1]
    counts = range(1, min(len(cards), KING) + 1)
    if under := board.cards_at(target):
        return [count for count in counts if board.builds(cards[-count], under[-1])][:1] or [1]
    return list(counts[: written.most_to_empty])


def _check_cards(written: WrittenMove, run: tuple[Card, ...], source: Place) -> None:
    if run[: len(written.cards)] != written.cards:
        raise IllegalMoveError(f"the cards to move from {source} are {' '.join(map(str, run))}")


def _sources(start: End, board: Board) -> list[Place]:
    if isinstance(start, Place):
        return [start]
    if isinstance(start, Unnamed):
        if filled := [
            place for place in board.places() if place.kind == start.value and board.cards_at(place)
        ]:
            return filled
        raise IllegalMoveError(f"every {start.value} is empty")
    places = [place for place in board.places() if start in board.cards_at(place)]
    if board.rules.take_back and start in board.foundation_tops():
        places.append(FOUNDATION)
    if not places:
        raise IllegalMoveError(f"{start} has gone to the foundations")
    return places


def _targets(end: End, board: Board) -> list[Place]:
    if isinstance(end, Place):
        return [end]
    if isinstance(end, Unnamed):
        empty = [place for place in board.places() if place.kind == end.value and not board.cards_at(place)]
        if not empty:
            raise IllegalMoveError(f"no {end.value} is empty")
        return empty[:1]
    columns = [Place("column", number) for number, cards in enumerate(board.columns, 1) if end in cards[-1:]]
    if not columns:
        raise IllegalMoveError(f"{end} is not on top of a column")
    return columns


def _move_between(board: Board, after: Board) -> Move:
    growth = {place: len(after.cards_at(place)) - len(board.cards_at(place)) for place in board.places()}
    source, target = min(growth, key=growth.__getitem__), max(growth, key=growth.__getitem__)
    move = None
    if count := -min(growth[source], 0):
        move = Move(
            board.cards_at(source)[-count], count, source, target if growth[target] > 0 else FOUNDATION
        )
    elif growth[target] > 0:
        move = Move(after.cards_at(target)[-1], 1, FOUNDATION, target)
    if move and board.play(move) == after:
        return move
    raise IllegalMoveError("no single move leads to this position")
