"""Reading a file of moves, and playing them."""

from collections.abc import Iterator
from contextlib import contextmanager

from fcq.cli.flags import with_flags
from fcq.cli.inputs.files import name_of, read_bytes
from fcq.cli.terminal.writing import note, plural
from fcq.solver.model.board import Board
from fcq.solver.model.errors import InputError
from fcq.solver.model.moves import FOUNDATION
from fcq.solver.play.verifying import game_so_far, verify
from fcq.solver.text.solutions.forms import MAX_BYTES
from fcq.solver.text.solutions.replay import Replay


def load_solution(source: str, board: Board, auto_play: bool) -> Replay:
    """Play the moves in one file, or `-`, up to any illegal one. Raises InputError, which names the file."""
    with _naming(source):
        return verify(board, read_bytes(source, MAX_BYTES, "moves"), auto_play=auto_play or None)


def load_played(source: str, board: Board, auto_play: bool) -> Replay:
    """The moves of a game so far, which must all be legal. An empty file is a game not yet begun."""
    with _naming(source):
        replay = game_so_far(board, read_bytes(source, MAX_BYTES, "moves"), auto_play or None)
    if replay.in_doubt is not None:
        move = replay.written_moves[replay.in_doubt]
        if move.target.kind == move.source.kind == "column":
            cards, way = (
                plural(move.count, "card"),
                "for a run to an empty column, give its count, as in 26v3",
            )
        else:
            cards = str(move.card)
            way = "name the card, as in h1=4S" if move.source == FOUNDATION else "name both places"
        note(
            f"Note: {name_of(source)}: read move {replay.in_doubt + 1} as {cards} "
            f"from {move.source} to {move.target}; {way}"
        )
    return replay


@contextmanager
def _naming(source: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{name_of(source)}: {with_flags(error)}") from None
    except OSError as error:
        raise InputError(f"{name_of(source)}: {(error.strerror or 'cannot be read').lower()}") from None
