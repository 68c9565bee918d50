"""The flags that stand for the library's arguments, and sizes as they are typed."""

import re

from fcq.solver.model.errors import InputError, message_of, worded
from fcq.solver.model.rules import RULES, Rules
from fcq.solver.model.settings import Limits, Settings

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


def flag(name: str, value: object = None) -> str:
    """An argument of the library as it would be typed."""
    if name == "goal":
        return f"--{value}"
    if value is False:
        return flag(f"no_{name}")
    typed = RULES[name].flag if name in RULES else f"--{name.replace('_', '-')}"
    return typed if value is None or value is True else f"{typed} {value}"


def with_flags(message: str | Exception) -> str:
    """A note or an error of the library, with a flag for each argument that it mentions."""
    return worded(message if isinstance(message, str) else message_of(message), flag)


def limit_flags(limits: Limits) -> str:
    values = vars(limits) | {"max_memory": format_size(limits.max_memory)}
    return " ".join(flag(name, value) for name, value in values.items() if value)


def solving_flags(settings: Settings) -> str:
    return " ".join(map(flag, settings.options))


def settings_flags(settings: Settings) -> str:
    """Those that solve a deal as these settings did, but for any at their defaults."""
    rules, usual = settings.rules, Settings()
    values = {"game": rules.game} if rules.game != Rules.game else {}
    words = [flag(name, value) for name, value in (values | rules.changes()).items()]
    words += [flag("numbering", settings.numbering)] * (settings.numbering != usual.numbering)
    words += [limit_flags(settings.limits)] * (settings.limits != usual.limits)
    return " ".join([*words, solving_flags(settings)]).strip()
