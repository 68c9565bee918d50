"""Everything besides the board that decides an answer."""

import math
from dataclasses import asdict, dataclass, field
from typing import Any

from fcq.solver.errors import InputError
from fcq.solver.rules import Rules

DEFAULT_MEMORY = 1 << 30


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

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Settings":
        parts: dict[str, Any] = {"rules": Rules(**fields["rules"]), "limits": Limits(**fields["limits"])}
        return cls(**fields | parts)
