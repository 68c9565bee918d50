"""What is raised for bad input, the messages that say why, and the checks of a caller's values."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import SupportsInt

MOST_SHOWN = 60


class InputError(ValueError):
    """Bad input. The message is fit to show to whoever typed it, and names no flag: see `argument`."""


class RulesError(InputError):
    """An unknown game, or rules that fcq cannot play."""


class BoardError(InputError):
    """Text or cards that do not make a board."""


class DealError(InputError):
    """A deal number that its numbering does not have."""


class IllegalMoveError(InputError):
    """A move that the rules forbid."""


# Messages that mention a caller's arguments, so that each front end can call those by its own names.
#
#     "too many cells; give " + argument("cells", 5)
#
# reads "too many cells; give cells=5", and the command line makes "give --freecells-num 5" of it.
# Join them with `+`: an f-string keeps only the text.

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


def whole_number(value: object) -> int | None:
    """3 for 3 or 3.0. None for anything else, such as 3.5, "3" or True."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, SupportsInt):
        return None
    try:
        number = int(value)
    except (OverflowError, TypeError, ValueError):  # infinity, an array, NaN
        return None
    return number if number == value else None


def switch(name: str, value: object, error: type[InputError] = InputError) -> bool:
    if value not in (False, True):
        raise error(f"{name} must be True or False, not {shown(value)}")
    return bool(value)


def check_type(name: str, value: object, kind: type, error: type[InputError] = InputError) -> None:
    if not isinstance(value, kind):
        raise error(f"{name} must be a {kind.__name__} object, not {shown(value)}")


def shown(value: object) -> str:
    """A value of any size, short enough for a message."""
    if isinstance(value, int) and abs(value) >= 10**MOST_SHOWN:  # Python will not print a very long one
        return f"a number of over {MOST_SHOWN} digits"
    text = repr(value)
    return text if len(text) <= MOST_SHOWN else f"{text[:MOST_SHOWN]}..."
