"""Replaying the moves that a caller gives."""

from collections.abc import Iterable

from fcq.solver.model.board import Board
from fcq.solver.model.checks import check_type, shown, switch
from fcq.solver.model.errors import BoardError, IllegalMoveError, InputError
from fcq.solver.model.progress import Poll
from fcq.solver.text.solutions.forms import read_listed, read_written
from fcq.solver.text.solutions.replay import Replay, play_written
from fcq.solver.text.words import decode

Moves = str | bytes | Iterable[object]


def verify(board: Board, moves: Moves, *, auto_play: bool | None = None) -> Replay:
    """Play moves by the plain rules, up to the first that is illegal. The result says whether they win.

    `moves` is text in any form that `fcq verify` reads, or a list of `Move` objects or of a record's moves.
    They may leave out the automatic moves, and `auto_play` can say whether they do. Raises InputError for
    moves that cannot be read.
    """
    return replay_moves(board, moves, None if auto_play is None else switch("auto_play", auto_play))


def replay_moves(board: Board, moves: Moves, auto_play: bool | None, poll: Poll = None) -> Replay:
    check_type("board", board, Board, BoardError)
    if isinstance(moves, str | bytes):
        written = read_written(moves, board)
    elif isinstance(moves, Iterable):
        written = read_listed(moves, board)
    else:
        raise InputError(f"moves must be text or a list, not {shown(moves)}")
    return play_written(board, written, auto_play, poll)


def game_so_far(board: Board, moves: Moves, auto_play: bool | None, poll: Poll = None) -> Replay:
    """Like `verify`, but the moves must all be legal. With none, the game has not begun."""
    replay = replay_moves(board, moves, auto_play, poll)
    if replay.fault:
        raise IllegalMoveError(replay.fault)
    if not replay.moves and isinstance(moves, str | bytes) and decode(moves).strip() not in ("", "[]"):
        raise InputError("no moves were found, in any form that fcq reads")
    return replay
