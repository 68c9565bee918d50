"""Reading the files that a command names."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import IO

from fcq.cli.flags import with_flags
from fcq.cli.terminal.writing import note
from fcq.solver.model.board import Board
from fcq.solver.model.errors import InputError, argument
from fcq.solver.model.rules import NamedRules
from fcq.solver.play.verifying import Replay, game_so_far, read_moves, replay
from fcq.solver.text import Reading
from fcq.solver.text.records import Statement, read_statements
from fcq.solver.text.solutions import MAX_BYTES
from fcq.solver.text.words import decode_file

STDIN = "-"
_FOLDER_LITTER = ("Thumbs.db", "desktop.ini")


def name_of(source: str) -> str:
    return "standard input" if source == STDIN else source


def read_bytes(source: str, most: int, what: str) -> bytes:
    """One byte more than the most is enough for a reader to refuse a file of any size."""
    with open_file(source, what) as file:
        return file.read(most + 1)


def open_file(source: str, what: str) -> AbstractContextManager[IO[bytes]]:
    """Raises OSError."""
    return nullcontext(_standard_input(what)) if source == STDIN else Path(source).open("rb")


@contextmanager
def naming(source: str) -> Iterator[None]:
    """Whatever is wrong with a file becomes an InputError that names it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name_of(source)}: {with_flags(error)}") from None
    except OSError as error:
        raise InputError(f"{name_of(source)}: {(error.strerror or 'cannot be read').lower()}") from None


@contextmanager
def open_seekable(source: str, what: str) -> Iterator[IO[bytes]]:
    """Like `open_file`, but it can be read twice: a pipe is copied to a file."""
    with ExitStack() as stack:
        file = stack.enter_context(open_file(source, what))
        if not file.seekable() or file.tell():
            import shutil  # kept out of start-up
            import tempfile

            pipe, file = file, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, file)
            file.seek(0)
        yield file


def _standard_input(what: str) -> IO[bytes]:
    if sys.stdin is None:
        return io.BytesIO()
    if sys.stdin.isatty():
        note(f"Type or paste the {what}, then press Ctrl-D on a line of its own.")
    return sys.stdin.buffer


def sources(paths: tuple[str, ...]) -> Iterator[str]:
    """The paths, with each folder's files in its place."""
    for path in paths:
        if path not in (STDIN, "") and os.path.isdir(path):  # noqa: PTH112 - Path.is_dir can raise
            yield from _files_in(path)
        else:
            yield path


def _files_in(folder: str) -> Iterator[str]:
    try:
        names = [path.name for path in Path(folder).iterdir()]
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None
    names = [name for name in names if not name.startswith(".") and name not in _FOLDER_LITTER]
    if not names:
        note(f"Note: {folder}: the folder holds no files")
    for name in sorted(names, key=_number_order):
        source = f"{folder.removesuffix('/')}/{name}"
        if Path(source).is_file() or not Path(source).exists():
            yield source
        else:
            note(f"Note: {source}: not a file, so it was left out")


def _number_order(name: str) -> str:
    """A sort key that puts 2.txt before 10.txt."""
    return re.sub(r"[0-9]+", lambda digits: f"{len(digits[0]):03}{digits[0]}", name)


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
