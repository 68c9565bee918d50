"""The flags that stand for the library's arguments, for messages and for describing a job."""

from fcq.cli.sizes import format_size
from fcq.solver.model.messages import message_of, worded
from fcq.solver.model.rules import RULES, Rules
from fcq.solver.model.settings import Limits, Settings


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
