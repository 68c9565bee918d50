"""Reading a file of moves, and playing them."""

from fcq.cli.flags import with_flags
from fcq.cli.inputs.files import name_of, read_bytes
from fcq.cli.terminal.writing import note, plural
from fcq.solver.model.board import Board
from fcq.solver.model.errors import InputError
from fcq.solver.model.moves import Move
from fcq.solver.text.solutions.forms import MAX_BYTES, read_written
from fcq.solver.text.solutions.replay import Replay, play_written
from fcq.solver.text.words import decode


def load_solution(source: str, board: Board) -> Replay:
    """Play the moves in one file, or `-`, up to any illegal one. Raises InputError, which names the file."""
    return _replay(source, board)[0]


def load_played(source: str, board: Board) -> list[Move]:
    """The moves of a game so far, which must all be legal. An empty file is a game not yet begun."""
    replay, is_blank = _replay(source, board)
    if replay.fault or not (replay.moves or is_blank):
        raise InputError(f"{name_of(source)}: {replay.fault or 'no moves were found'}")
    if replay.in_doubt is not None:
        move = replay.moves[replay.in_doubt]
        note(
            f"Note: {name_of(source)}: read move {replay.in_doubt + 1} as {plural(move.count, 'card')} "
            f"from {move.source} to {move.target}; for a run to an empty column, give its count, as in 26v3"
        )
    return replay.moves


def _replay(source: str, board: Board) -> tuple[Replay, bool]:
    """A file's moves as played, and whether the file is blank."""
    try:
        data = read_bytes(source, MAX_BYTES, "moves")
        return play_written(board, read_written(data, board)), not decode(data).strip()
    except InputError as error:
        raise InputError(f"{name_of(source)}: {with_flags(error)}") from None
    except OSError as error:
        raise InputError(f"{name_of(source)}: {(error.strerror or 'cannot be read').lower()}") from None
