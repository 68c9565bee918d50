"""Everything besides the board that decides an answer."""

import math
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal, NamedTuple, SupportsFloat, get_args

from fcq.solver import checker
from fcq.solver.model.errors import InputError, RulesError, argument, check_type, shown, switch, whole_number
from fcq.solver.model.ranges import DEFAULT_NUMBERING, NUMBERINGS
from fcq.solver.model.rules import MAX_CELLS, Rules, check_name

DEFAULT_MEMORY = 1 << 30
Goal = Literal["any", "short", "optimal"]


class Option(NamedTuple):
    """A solving option. Its flag, its field in a request and its CSV columns follow from this."""

    help: str
    findings: tuple[str, ...] = ()  # the fields that it adds to a record
    is_about_moves: bool = False  # so that a job keeps them


def _switch(help: str, *findings: str, is_about_moves: bool = False) -> Any:
    return field(default=False, metadata={"option": Option(help, findings, is_about_moves)})


GOALS = {  # the weakest first
    "short": Option("Spend a moment on making each solution short.", is_about_moves=True),
    "optimal": Option(
        "Find a shortest solution, and prove it if the limits allow.", ("optimal", "lower_bound"), True
    ),
}


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What one board may cost. `max_memory` is in bytes, as the kernel counts them. Raises InputError."""

    max_states: int | None = None
    max_seconds: float | None = None
    max_memory: int = DEFAULT_MEMORY

    def __post_init__(self) -> None:
        if self.max_states is not None:
            object.__setattr__(self, "max_states", _count("max_states", self.max_states))
        if self.max_seconds is not None:
            object.__setattr__(self, "max_seconds", _seconds("max_seconds", self.max_seconds))
        object.__setattr__(self, "max_memory", _count("max_memory", self.max_memory))


def _count(name: str, value: object) -> int:
    number = whole_number(value)
    if number is None or number < 1:
        raise InputError(argument(name) + f" must be a whole number above 0, not {shown(value)}")
    return number


def _seconds(name: str, value: object) -> float:
    if isinstance(value, (float, SupportsFloat)) and not isinstance(value, bool):
        with suppress(OverflowError, TypeError, ValueError):  # no float can stand for it
            if 0 < float(value) < math.inf:
                return value if type(value) is int else float(value)
    raise InputError(argument(name) + f" must be a number above 0, not {shown(value)}")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What a run or a job applies to each of its boards. Raises InputError."""

    rules: Rules = field(default_factory=Rules)
    limits: Limits = field(default_factory=Limits)
    numbering: str = DEFAULT_NUMBERING
    goal: Goal = "any"  # how short a win must be
    fewest_cells: bool = _switch(
        f"Win with as few cells as can be, from 0 to {MAX_CELLS}.",
        "fewest_cells",
        "cells_lower_bound",
        is_about_moves=True,
    )
    single_card: bool = _switch("Spell run moves out card by card.", is_about_moves=True)
    grade: bool = _switch("Say how hard each winnable board is for a player.", "grade", "simple_play")
    certify: bool = _switch("Confirm each loss with the independent checker.")
    certify_seconds: float = checker.DEFAULT_SECONDS
    certify_memory: int = checker.DEFAULT_MEMORY

    def __post_init__(self) -> None:
        check_type("rules", self.rules, Rules, RulesError)
        check_type("limits", self.limits, Limits)
        check_name("numbering", self.numbering, NUMBERINGS)
        check_name("goal", self.goal, get_args(Goal))
        for name in SWITCHES:
            object.__setattr__(self, name, switch(name, getattr(self, name)))
        object.__setattr__(self, "certify_seconds", _seconds("certify_seconds", self.certify_seconds))
        object.__setattr__(self, "certify_memory", _count("certify_memory", self.certify_memory))
        for name in ("certify_seconds", "certify_memory"):
            if not self.certify and getattr(self, name) != getattr(Settings, name):
                raise InputError(argument(name) + " has no use without " + argument("certify"))
        if self.goal == "optimal" and (special := self.rules.special_rules):
            cure = "; " + argument("goal", "short") + " serves every game"
            raise InputError(
                argument("goal", "optimal") + " does not combine with " + argument(special[0]) + cure
            )
        if self.fewest_cells and self.rules.reserve:
            raise InputError(argument("fewest_cells") + " has no use with " + argument("reserve"))
        if self.single_card and self.goal == "optimal":
            clash = argument("single_card") + " does not combine with " + argument("goal", "optimal")
            raise InputError(clash + ", which counts a run move as one")

    @classmethod
    def of(cls, **values: Any) -> "Settings":
        """Also takes each goal as a switch, as flags and requests have them."""
        goals = [goal for goal in GOALS if values.pop(goal, False)]
        return cls(**values | {"goal": goals[-1]} if goals else values)

    @property
    def options(self) -> dict[str, Option]:
        """Those that are on."""
        return {name: OPTIONS[name] for name in OPTIONS if name == self.goal or getattr(self, name, False)}

    def added_fields(self) -> tuple[str, ...]:
        return tuple(name for option in self.options.values() for name in option.findings)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


SWITCHES: dict[str, Option] = {
    each.name: each.metadata["option"] for each in fields(Settings) if each.metadata
}
OPTIONS = GOALS | SWITCHES
