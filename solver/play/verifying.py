"""Replaying a caller's moves by the plain rules, under each convention that they may be written in."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from fcq.solver.model.automatic import play_turn
from fcq.solver.model.board import Board
from fcq.solver.model.errors import (
    BoardError,
    IllegalMoveError,
    InputError,
    check_type,
    message_of,
    shown,
    switch,
)
from fcq.solver.model.moves import FOUNDATION, Move, Place
from fcq.solver.model.outcome import Poll
from fcq.solver.model.written import End, Unnamed, Written, WrittenMove
from fcq.solver.play.meanings import meanings
from fcq.solver.text.solutions import Solution, read_listed, read_written
from fcq.solver.text.words import decode

MOST_READINGS = 2000
Moves = str | bytes | Iterable[object]


class Convention(NamedTuple):
    """What written moves leave unsaid."""

    auto_play: bool = False  # cards go home by themselves after each move:
    greedy: bool = False  # all that fit, rather than those that Microsoft's FreeCell sends
    cells_close_up: bool = False  # the cards in the cells keep to the left, in the order in which they came


AS_WRITTEN, AUTO_PLAY = Convention(), Convention(auto_play=True)
# These are tried only after an illegal move, and count only if they win.
RARER = (
    Convention(True, True),
    *(each._replace(cells_close_up=True) for each in (AS_WRITTEN, AUTO_PLAY, Convention(True, True))),
)


class Replay(NamedTuple):
    """The legal moves, the position after them, and what was wrong with the next, if there was one.

    With `auto_play` they were read as a player's own, and `moves` has the automatic ones too. `doubt` names a
    move that has two readings, which lead to different positions.
    """

    moves: list[Move]
    board: Board
    fault: str | None = None
    doubt: str | None = None
    convention: Convention = AS_WRITTEN

    @property
    def wins(self) -> bool:
        return self.fault is None and self.board.is_won()

    @property
    def auto_play(self) -> bool:
        return self.convention.auto_play

    @property
    def written_moves(self) -> list[Move]:
        return [move for move in self.moves if not move.auto]

    def to_json(self) -> dict[str, Any]:
        return {
            "wins": self.wins,
            "illegal_move": len(self.written_moves) + 1 if self.fault else None,
            "fault": self.fault and str(self.fault),
            "auto_play": self.auto_play,
            "board": str(self.board),
            "moves": [move.to_json() for move in self.moves],
            **self.convention._asdict(),
            **self.board.rules.in_record(),
        }


class _Trail(NamedTuple):
    turn: list[Move]
    earlier: "_Trail | None"


class _Position(NamedTuple):
    board: Board
    filled: tuple[Place, ...]  # where the cells close up: those with cards, as they are counted


def verify(board: Board, moves: Moves, *, auto_play: bool | None = None) -> Replay:
    """Play moves by the plain rules, up to the first that is illegal. The result says whether they win.

    `moves` is text in any form that `fcq verify` reads, or a list of `Move` objects or of a record's moves.
    They may leave out the automatic moves, and `auto_play` can say whether they do. Raises InputError for
    moves that cannot be read.
    """
    auto_play = None if auto_play is None else switch("auto_play", auto_play)
    return replay(board, read_moves(board, moves).moves, auto_play)


def read_moves(board: Board, moves: Moves) -> Solution:
    check_type("board", board, Board, BoardError)
    if isinstance(moves, str | bytes):
        return read_written(moves, board)
    if isinstance(moves, Iterable):
        return read_listed(moves, board)
    raise InputError(f"moves must be text or a list, not {shown(moves)}")


def game_so_far(board: Board, moves: Moves, auto_play: bool | None, poll: Poll = None) -> Replay:
    """Like `verify`, but the moves must be legal and lead to one position. With none, it has not begun."""
    played = replay(board, read_moves(board, moves).moves, auto_play, poll)
    if played.fault:
        raise IllegalMoveError(played.fault)
    if played.doubt:
        raise InputError(played.doubt)
    if not played.moves and isinstance(moves, str | bytes) and decode(moves).strip() not in ("", "[]"):
        raise InputError("no moves were found, in any form that fcq reads")
    return played


def replay(
    board: Board, moves: Sequence[Written], auto_play: bool | None = None, poll: Poll = None
) -> Replay:
    """Play the moves up to the first that is illegal. Raises InputError if they are too ambiguous.

    `auto_play` says whether they leave out the automatic moves. With None they do not, unless they get
    further that way. `poll` is called often, and whatever it raises ends the replay.
    """
    best = first = _play(board, moves, AUTO_PLAY if auto_play else AS_WRITTEN, poll)
    if auto_play is None and not first.wins:
        with suppress(InputError):
            other = _play(board, moves, AUTO_PLAY, poll)
            if other.wins or (first.fault and len(other.written_moves) > len(first.moves)):
                best = other
    for convention in RARER if first.fault and not best.wins else ():
        with suppress(InputError):
            if (
                auto_play in (None, convention.auto_play)
                and (other := _play(board, moves, convention, poll)).wins
            ):
                return other
    return best


def _play(board: Board, moves: Sequence[Written], convention: Convention, poll: Poll) -> Replay:
    """Notation need not say how many cards go to an empty column, so every reading is followed until later
    moves rule it out. A program with automatic moves takes the longest run, so that reading comes first."""
    if convention.auto_play:
        moves = [each for each in moves if not (isinstance(each, WrittenMove) and each.is_marked_auto)]
    readings: dict[_Position, _Trail | None] = {_Position(board, _filled(board, (), [], convention)): None}
    fault = None
    for number, written in enumerate(moves, 1):
        following: dict[_Position, _Trail | None] = {}
        objections = []
        for (position, filled), trail in readings.items():
            if poll:
                poll()
            try:
                meant = meanings(
                    _closed_up(written, filled) if convention.cells_close_up else written, position
                )
                for move in sorted(meant, key=lambda move: -move.count * convention.auto_play):
                    is_turn = convention.auto_play
                    turn, after = (
                        play_turn(position, move, convention.greedy)
                        if is_turn
                        else ([move], position.play(move))
                    )
                    following.setdefault(
                        _Position(after, _filled(after, filled, turn, convention)), _Trail(turn, trail)
                    )
            except IllegalMoveError as objection:
                objections.append(objection)
        if not following:
            fault = f"move {number} ({written.where}: {written.text}) is illegal: " + message_of(
                objections[0]
            )
            break
        if len(following) > MOST_READINGS:
            raise InputError(
                f"{written.where}: the moves so far can be read in too many ways; "
                "give the count of each run that goes to an empty column, as in 26v3"
            )
        readings = following
    end = max(readings, key=lambda position: position.board.is_won())
    turns = _unwound(readings.pop(end))
    doubts = (_doubt(moves, turns, _unwound(trail), convention) for trail in readings.values())
    doubt = None if end.board.is_won() else next(filter(None, doubts), None)
    return Replay([move for turn in turns for move in turn], end.board, fault, doubt, convention)


def _filled(
    board: Board, before: tuple[Place, ...], turn: list[Move], convention: Convention
) -> tuple[Place, ...]:
    if not convention.cells_close_up:
        return ()
    stayed = [cell for cell in before if all(move.source != cell for move in turn)]
    cells = (place for place in board.places() if place.kind == "cell" and board.cards_at(place))
    return (*stayed, *(cell for cell in cells if cell not in stayed))


def _closed_up(written: Written, filled: tuple[Place, ...]) -> Written:
    """The same move in terms of cells that keep their places."""

    def kept(end: End, is_target: bool) -> End:
        if not (isinstance(end, Place) and end.kind == "cell"):
            return end
        if end.number <= len(filled):
            return filled[end.number - 1]
        if not is_target:
            raise IllegalMoveError(f"{end} is empty")
        return Unnamed.CELL

    if not isinstance(written, WrittenMove):
        return written
    return written._replace(
        routes=tuple((kept(start, False), kept(end, True)) for start, end in written.routes)
    )


def _doubt(
    moves: Sequence[Written], turns: list[list[Move]], rival: list[list[Move]], convention: Convention
) -> str | None:
    for written, (one, *_), (other, *_) in zip(moves, turns, rival, strict=False):
        if one == other:
            continue
        if one.count == other.count:
            cure = "name the card, as in h1=4S" if one.source == FOUNDATION else "name both places"
            return f"{written.where}: {written.text} may be {one!r} or {other!r}; {cure}"
        if convention.auto_play:
            return None
        counts = f"{one.count} or {other.count} cards"
        return f"{written.where}: {written.text} may move {counts}; give its count, as in 26v1 or 26v3"
    return None


def _unwound(trail: _Trail | None) -> list[list[Move]]:
    turns = []
    while trail:
        turns.append(trail.turn)
        trail = trail.earlier
    return turns[::-1]
