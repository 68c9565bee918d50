"""Reading the files that a command names."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from itertools import chain
from pathlib import Path
from typing import IO

from fcq.cli.flags import with_flags
from fcq.cli.terminal.writing import note
from fcq.solver.model.errors import InputError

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
        keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        note(f"Type or paste the {what}, then press {keys} on a line of its own.")
    return sys.stdin.buffer


def sources(paths: tuple[str, ...]) -> Iterator[str]:
    """The paths, with each pattern's and each folder's files in its place."""
    for path in chain.from_iterable(map(_matches, paths)):
        if path not in (STDIN, "") and os.path.isdir(path):  # noqa: PTH112 - Path.is_dir can raise
            yield from _files_in(path)
        else:
            yield path


def _matches(path: str) -> list[str]:
    """Windows's shells leave `*` and `?` to the program. What fits nothing stays, to be named as missing."""
    if not re.search(r"[*?]", path) or os.path.lexists(path):
        return [path]
    import glob  # kept out of start-up

    found = glob.glob(path.replace("[", "[[]"))  # noqa: PTH207 - Path.glob takes no whole path
    return sorted(name if os.sep in path else name.replace(os.sep, "/") for name in found) or [path]


def _files_in(folder: str) -> Iterator[str]:
    try:
        names = [path.name for path in Path(folder).iterdir()]
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None
    names = [name for name in names if not name.startswith(".") and name not in _FOLDER_LITTER]
    if not names:
        note(f"Note: {folder}: the folder holds no files")
    for name in sorted(names, key=_number_order):
        source = f"{folder.removesuffix('/').removesuffix(os.sep)}/{name}"
        if Path(source).is_file() or not Path(source).exists():
            yield source
        else:
            note(f"Note: {source}: not a file, so it was left out")


def _number_order(name: str) -> str:
    """A sort key that puts 2.txt before 10.txt."""
    return re.sub(r"[0-9]+", lambda digits: f"{len(digits[0]):03}{digits[0]}", name)
