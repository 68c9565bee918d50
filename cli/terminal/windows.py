"""What Windows's console and pipes need, to act as those of other systems do."""

import ctypes
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

assert sys.platform == "win32"


def prepare_streams() -> None:
    """A pipe or a file would get the local code page, which cannot hold every name, and other line ends."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    if any(stream and stream.isatty() for stream in (sys.stdout, sys.stderr)):
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # for colours, and to erase the progress bar


@contextmanager
def ignoring_ctrl_c() -> Iterator[None]:
    """A process that is started meanwhile inherits that."""
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
    try:
        yield
    finally:
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
