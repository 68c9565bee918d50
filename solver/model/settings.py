"""Everything besides the board that decides an answer."""

import math
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, SupportsFloat, get_args

from fcq.solver import checker
from fcq.solver.model.checks import check_type, shown, switch, whole_number
from fcq.solver.model.errors import InputError, RulesError
from fcq.solver.model.messages import argument
from fcq.solver.model.numberings import DEFAULT_NUMBERING, NUMBERINGS
from fcq.solver.model.rules import Rules, check_name

DEFAULT_MEMORY = 1 << 30
Goal = Literal["any", "short", "optimal"]
SWITCHES = ("fewest_cells", "single_card", "grade", "certify")
_OF_CERTIFYING = ("certify", "certify_seconds", "certify_memory")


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
    fewest_cells: bool = False  # win with as few cells as can be, whatever the rules have
    single_card: bool = False  # split run moves into moves of one card
    grade: bool = False  # say how hard a win is
    certify: bool = False  # give each loss to the checker, which has these limits of its own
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
        for name in _OF_CERTIFYING:
            if not self.certify and getattr(self, name) != getattr(Settings, name):
                raise InputError(argument(name) + " has no use without " + argument("certify"))
        if self.single_card and self.goal == "optimal":
            clash = argument("single_card") + " does not combine with " + argument("goal", "optimal")
            raise InputError(clash + ", which counts a run move as one")

    def added_fields(self) -> tuple[str, ...]:
        """The findings that these options add to a record."""
        return (
            *(("optimal", "lower_bound") if self.goal == "optimal" else ()),
            *(("fewest_cells", "cells_lower_bound") if self.fewest_cells else ()),
            *(("grade", "simple_play") if self.grade else ()),
        )

    def to_json(self) -> dict[str, Any]:
        """Without what the first release lacks, unless that is in use."""
        fields = asdict(self)
        if not self.rules.take_back:
            del fields["rules"]["take_back"]
        return {name: value for name, value in fields.items() if self.certify or name not in _OF_CERTIFYING}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Settings":
        parts: dict[str, Any] = {"rules": Rules.of(**fields["rules"]), "limits": Limits(**fields["limits"])}
        return cls(**fields | parts)
