"""Checks on the values that a caller passes, worded for whoever wrote them."""

from typing import SupportsInt

from fcq.solver.model.errors import InputError

MOST_SHOWN = 60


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
