"""Messages that mention a caller's arguments, so that each front end can call those by its own names.

    "too many cells; give " + argument("cells", 5)

reads "too many cells; give cells=5", and the command line makes "give --freecells-num 5" of it.
Join them with `+`: an f-string keeps only the text.
"""

from collections.abc import Callable, Sequence
from functools import reduce

Namer = Callable[[str, object], str]  # from an argument's name and its value, if any, to words


class Message(str):
    """Text in the library's words, which can be worded again for a front end."""

    _word: Callable[[Namer], str]

    def __add__(self, other: str) -> "Message":
        return _added(self, other)

    def __radd__(self, other: str) -> "Message":
        return _added(other, self)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)  # a function does not pickle, and an error may cross to another process


def argument(name: str, value: object = None, *, words: str = "") -> Message:
    """A mention of a rule, a limit or another argument. It reads `name=value`, unless there are `words`."""
    message = Message(words or (name if value is None else f"{name}={value!r}"))
    message._word = lambda namer: namer(name, value)
    return message


def worded(text: str, namer: Namer) -> str:
    """Any text, with each argument that it mentions as `namer` calls it."""
    return text._word(namer) if isinstance(text, Message) else text


def joined(between: str, texts: Sequence[str]) -> str:
    """As `between.join(texts)`, but it keeps the mentions."""
    return reduce(lambda one, other: one + between + other, texts)


def message_of(error: Exception) -> str:
    """As `str(error)`, but it keeps the mentions."""
    return error.args[0] if error.args and isinstance(error.args[0], Message) else str(error)


def _added(first: str, second: str) -> Message:
    message = Message(f"{first}{second}")
    message._word = lambda namer: worded(first, namer) + worded(second, namer)
    return message
