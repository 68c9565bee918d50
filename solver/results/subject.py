"""What a summary is a summary of."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from fcq.solver.model.ranges import DealRanges
from fcq.solver.model.rules import MAX_CELLS, Rules
from fcq.solver.model.settings import Limits, Settings


@dataclass(frozen=True)
class Subject:
    """The boards of a job or of a run, and how they were to be solved."""

    settings: Settings
    files: int = 0
    deals: DealRanges = field(default_factory=DealRanges)
    job: str | None = None
    earlier_limits: tuple[Limits, ...] = ()  # of the passes before the last
    other_rules: tuple[Rules, ...] = ()  # of boards from files that state their own

    @property
    def all_rules(self) -> tuple[Rules, ...]:
        """Those that the totals belong to. A search for the fewest cells counts a win with any number."""
        every = (self.settings.rules, *self.other_rules)
        return tuple(
            dict.fromkeys(
                replace(each, cells=MAX_CELLS) if self.settings.fewest_cells else each for each in every
            )
        )

    @property
    def rules(self) -> Rules:
        return self.all_rules[0]

    @property
    def passes(self) -> tuple[Limits, ...]:
        return (*self.earlier_limits, self.settings.limits)

    def to_json(self) -> dict[str, Any]:
        mixed = {"game": None, "rules": None, "all_rules": [each.in_record() for each in self.all_rules]}
        return {
            "job": self.job,
            **(mixed if self.all_rules[1:] else self.rules.in_record()),
            "files": self.files,
            "deals": str(self.deals) or None,
            "numbering": self.settings.numbering if self.deals.total else None,
            "limits": asdict(self.settings.limits),
            "passes": list(map(asdict, self.passes)),
        }
