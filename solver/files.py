"""Writing a file whole or not at all."""

import errno
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from fcq.solver.model.errors import InputError


@contextmanager
def replacing(path: Path, durable: bool = True) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` once it is complete, and if `durable`, once it is on the disk."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: not an ordinary file")
    target = path.resolve()
    unfinished = target.with_name(f".{os.urandom(16).hex()}.part")
    try:
        with _removed_at_the_end(unfinished):
            with unfinished.open("xb") as file:
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            unfinished.replace(target)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            error.strerror = f"the disk is full, so it was not written ({error.strerror})"
        if error.errno:
            error.filename = str(path)
        raise


@contextmanager
def _removed_at_the_end(path: Path) -> Iterator[None]:
    """SIGTERM and SIGHUP skip `finally`, unless the program handles them. They still end it."""

    def end(number: int, _frame: object) -> None:
        path.unlink(missing_ok=True)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    endings = (signal.SIGTERM, signal.SIGHUP) if threading.current_thread() is threading.main_thread() else ()
    unhandled = [number for number in endings if signal.getsignal(number) == signal.SIG_DFL]
    try:
        for number in unhandled:
            signal.signal(number, end)
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)
        path.unlink(missing_ok=True)
