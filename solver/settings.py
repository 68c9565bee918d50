"""Everything besides the board that decides an answer."""

import math
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, get_args

from fcq.solver.errors import InputError
from fcq.solver.rules import Rules, check_name

DEFAULT_MEMORY = 1 << 30
Goal = Literal["any", "short", "optimal"]


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What one board may cost. `max_memory` is in bytes, as the kernel counts them."""

    max_states: int | None = None
    max_seconds: float | None = None
    max_memory: int = DEFAULT_MEMORY

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None and not 0 < value < math.inf:
                raise InputError(f"{name} must be a number above 0, not {value}")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What a run or a job applies to each of its boards."""

    rules: Rules = field(default_factory=Rules)
    limits: Limits = field(default_factory=Limits)
    numbering: str = "microsoft"
    goal: Goal = "any"  # how short a win must be
    fewest_cells: bool = False  # win with as few cells as can be, whatever the rules have
    single_card: bool = False  # spell run moves out
    grade: bool = False  # say how hard a win is

    def __post_init__(self) -> None:
        check_name("goal", self.goal, get_args(Goal))
        if self.single_card and self.goal == "optimal":
            raise InputError("--single-card does not combine with --optimal, which counts a run move as one")

    def added_fields(self) -> tuple[str, ...]:
        """The fields that these options add to a record."""
        return (
            *(("optimal", "lower_bound") if self.goal == "optimal" else ()),
            *(("fewest_cells", "cells_lower_bound") if self.fewest_cells else ()),
            *(("grade", "simple_play") if self.grade else ()),
        )

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Settings":
        parts: dict[str, Any] = {"rules": Rules(**fields["rules"]), "limits": Limits(**fields["limits"])}
        return cls(**fields | parts)
