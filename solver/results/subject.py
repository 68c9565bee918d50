"""What a summary is a summary of."""

from dataclasses import asdict, dataclass, field
from typing import Any

from fcq.solver.model.ranges import DealRanges
from fcq.solver.model.settings import Limits, Settings


@dataclass(frozen=True)
class Subject:
    """The boards of a job or of a run, and how they were to be solved."""

    settings: Settings
    files: int = 0
    deals: DealRanges = field(default_factory=DealRanges)
    job: str | None = None
    earlier_limits: tuple[Limits, ...] = ()  # of the passes before the last

    @property
    def passes(self) -> tuple[Limits, ...]:
        return (*self.earlier_limits, self.settings.limits)

    def to_json(self) -> dict[str, Any]:
        rules = self.settings.rules
        return {
            "job": self.job,
            "game": rules.game,
            "rules": rules.to_json(),
            "files": self.files,
            "deals": str(self.deals) or None,
            "numbering": self.settings.numbering if self.deals.total else None,
            "limits": asdict(self.settings.limits),
            "passes": list(map(asdict, self.passes)),
        }
