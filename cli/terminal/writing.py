"""Writing to standard output and standard error, around a progress bar that may share the screen."""

import sys

_ERASE_LINE = "\r\x1b[K"
_status_shown = False


def printable(text: str) -> str:
    """Users' text with control characters escaped, so that it can't move the cursor or forge a line."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def write(text: str) -> None:
    """Send results to standard output at once. The caller has made users' text printable."""
    if _status_shown and sys.stdout.isatty():
        show_status("")
    sys.stdout.write(text)
    sys.stdout.flush()


def note(message: str) -> None:
    """Tell the user something in one line on standard error. The message may hold users' text."""
    show_status("")
    print(printable(message), file=sys.stderr, flush=True)


def show_status(line: str) -> None:
    """Show a line on standard error until the next thing is written. An empty one erases it."""
    global _status_shown
    if line or _status_shown:
        print(_ERASE_LINE + line, end="", file=sys.stderr, flush=True)
    _status_shown = bool(line)
