"""Reading what a command is to check: a file of moves, or of records."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from fcq.cli.inputs.files import (
    naming,
    open_seekable,
    read_bytes,
)
from fcq.solver.model.board import Board
from fcq.solver.model.errors import InputError, argument
from fcq.solver.model.rules import NamedRules
from fcq.solver.play.verifying import Replay, game_so_far, read_moves, replay
from fcq.solver.text import Reading
from fcq.solver.text.records import Statement, read_statements
from fcq.solver.text.solutions import MAX_BYTES
from fcq.solver.text.words import decode_file


def load_solution(source: str, start: Reading, chosen: NamedRules, auto_play: bool) -> Replay:
    """Play the moves in one file, or `-`, up to any illegal one. Raises InputError, which names the file."""
    with naming(source):
        moves, stated = read_moves(start.board, read_bytes(source, MAX_BYTES, "moves"))
        played, ours = replay(start.board, moves, auto_play or None), vars(start.board.rules)
        if not (played.wins or start.stated or "game" in chosen):
            for name, value in stated.items:
                if name not in chosen and value != ours[name]:
                    doubt = f"its record has {name} {value}, and nothing names the board's rules; give "
                    raise InputError(doubt + argument(name, value) + ", or " + argument(name, ours[name]))
        return played


def load_played(source: str, board: Board, auto_play: bool) -> Replay:
    """The moves of a game so far, which must all be legal. An empty file is a game not yet begun."""
    with naming(source):
        return game_so_far(board, read_bytes(source, MAX_BYTES, "moves"), auto_play or None)


@contextmanager
def open_records(source: str) -> Iterator[tuple[int, Iterator[tuple[int, Statement]]]]:
    """How many there are, and each with its line, in flat memory. Raises InputError, which names the file."""
    with ExitStack() as stack:
        with naming(source):
            file = stack.enter_context(open_seekable(source, "records"))
            if not (total := sum(1 for _ in read_statements(decode_file(file)))):
                raise InputError("there is no record in it")
        file.seek(0)
        yield total, read_statements(decode_file(file))
