"""Sizes in bytes, as they are typed."""

import re

from fcq.solver.model.errors import InputError

LEAST_BARE_SIZE = 65536  # a smaller number with no unit is surely not meant as bytes
_SIZE = re.compile(r"([0-9]{1,20}(?:\.[0-9]+)?)\s*(?:([kmgt])(i?b)?|b)?", re.IGNORECASE)
_UNITS = {"GiB": 1 << 30, "MiB": 1 << 20, "MB": 10**6, "B": 1}


def parse_size(text: str) -> int:
    """Bytes in `512MiB` or `512M` (powers of 1024), or in `500MB` (powers of 1000)."""
    match = _SIZE.fullmatch(text.strip())
    if not match:
        raise InputError(f"{text!r} is not a size; write it like 512MiB or 2GiB")
    number, prefix, unit = match.groups("")
    if text.strip() == number and float(number) < LEAST_BARE_SIZE:
        raise InputError(f"the size {number} needs a unit, such as {number}MiB")
    scale: int = (1000 if unit.lower() == "b" else 1024) ** ("", *"kmgt").index(prefix.lower())
    return int(float(number) * scale)


def format_size(size: int) -> str:
    """Exactly, in the largest unit that will do."""
    unit = next(unit for unit in _UNITS if size % _UNITS[unit] == 0)
    return f"{size // _UNITS[unit]}{unit}"


def rough_size(size: int) -> str:
    unit, scale = next(
        each for each in (("GiB", 1 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10), ("B", 1)) if size >= each[1]
    )
    return f"{size / scale:,.{1 if scale > 1 and size < 10 * scale else 0}f} {unit}"
