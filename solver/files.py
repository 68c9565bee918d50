"""Writing a file whole or not at all."""

import errno
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from fcq.solver.model.errors import InputError

_UNFINISHED = ".fcq-{}.part"

if sys.platform == "win32":
    _ENDINGS: tuple[int, ...] = ()  # a process is ended there with no signal

    def lock(descriptor: int, waits: bool) -> None:
        """Windows needs none, since it neither removes nor renames a file that is open."""

    def _let_go(file: IO[bytes]) -> None:
        file.close()

else:
    import fcntl

    _ENDINGS = (signal.SIGTERM, signal.SIGHUP)

    def lock(descriptor: int, waits: bool) -> None:
        """Until it is closed. Raises BlockingIOError if another has the lock and this does not wait."""
        fcntl.flock(descriptor, fcntl.LOCK_EX if waits else fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _let_go(file: IO[bytes]) -> None:
        """It is renamed or removed under its lock."""


@contextmanager
def replacing(path: Path, durable: bool = True) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` once it is complete, and if `durable`, once it is on the disk."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: not an ordinary file")
    target = path.resolve()
    unfinished = target.with_name(_UNFINISHED.format(os.urandom(16).hex()))
    try:
        with _removed_at_the_end(unfinished), _locked_anew(unfinished) as file:
            yield file
            file.flush()
            if durable:
                os.fsync(file.fileno())
            _let_go(file)
            unfinished.replace(target)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            error.strerror = f"the disk is full, so it was not written ({error.strerror})"
        if error.errno:
            error.filename = str(path)
        raise


def remove_abandoned(folder: Path) -> None:
    """Remove what a killed `replacing` left. One that still runs holds a lock on its file."""
    for path in folder.glob(_UNFINISHED.format("[0-9a-f]" * 32)):
        with suppress(OSError), path.open("r+b") as file:
            lock(file.fileno(), waits=False)
            _let_go(file)
            path.unlink()


@contextmanager
def _locked_anew(path: Path) -> Iterator[IO[bytes]]:
    while True:
        with path.open("xb") as file:
            with suppress(OSError):  # where there are no locks, nobody can take one to remove it either
                lock(file.fileno(), waits=True)
            if path.exists():  # or it was taken for abandoned before it was locked
                yield file
                return


@contextmanager
def _removed_at_the_end(path: Path) -> Iterator[None]:
    """SIGTERM and SIGHUP skip `finally`, unless the program handles them. They still end it."""

    def end(number: int, _frame: object) -> None:
        path.unlink(missing_ok=True)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    endings = _ENDINGS if threading.current_thread() is threading.main_thread() else ()
    unhandled = [number for number in endings if signal.getsignal(number) == signal.SIG_DFL]
    try:
        for number in unhandled:
            signal.signal(number, end)
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)
        path.unlink(missing_ok=True)
