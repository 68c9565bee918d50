"""A job's `spec`, as any release has stored it.

Release 0.1.0 stored whatever a caller of the Python API gave it. Such values are read as that release
played them, although `Settings` now refuses them.
"""

import math
import sys
from typing import Any

from msgspec import field

from fcq.solver.model.numberings import NUMBERINGS
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import DEFAULT_MEMORY, Goal, Limits, Settings
from fcq.workers.jobs.schema import Count, Strict

_Number = int | float | bool | None
_Plain = _Number | str
_Anything = _Plain | list[_Plain] | dict[str, _Plain]


class _Rules(Strict):
    """A rule that is absent is FreeCell's, whatever the game."""

    game: str = Rules.game
    decks: int | bool = Rules.decks
    columns: int | bool = Rules.columns
    cells: int | bool = Rules.cells
    built_by: str = Rules.built_by
    sequence_move: str = Rules.sequence_move
    empty_filled_by: str = Rules.empty_filled_by
    take_back: bool = Rules.take_back

    def read(self) -> Rules:
        return Rules(
            game=self.game,
            decks=int(self.decks),
            columns=int(self.columns),
            cells=int(self.cells),
            built_by=self.built_by,
            sequence_move=self.sequence_move,
            empty_filled_by=self.empty_filled_by,
            take_back=self.take_back,
        )


class _Limits(Strict):
    max_states: _Number = None
    max_seconds: _Number = None
    max_memory: _Number = DEFAULT_MEMORY

    def read(self) -> Limits:
        seconds = self.max_seconds
        if isinstance(seconds, int):
            seconds = min(int(seconds), sys.float_info.max)
        memory = DEFAULT_MEMORY if self.max_memory is None else self.max_memory
        return Limits(max_states=_cut(self.max_states), max_seconds=seconds, max_memory=_cut(memory))


def _cut(count: Any) -> Any:
    """Without its fraction. What never was a limit is left for `Limits` to refuse."""
    return max(int(count), 1) if count is not None and 0 < count < math.inf else count


class _Settings(Strict):
    rules: _Rules = field(default_factory=_Rules)
    limits: _Limits = field(default_factory=_Limits)
    numbering: _Anything = Settings.numbering
    goal: Goal = Settings.goal
    fewest_cells: _Anything = False
    single_card: _Anything = False
    grade: _Anything = False
    certify: bool = False
    certify_seconds: float = Settings.certify_seconds
    certify_memory: int = Settings.certify_memory


class Spec(Strict):
    keep: str
    files: Count
    deals: str
    settings: _Settings
    costly_states: Count | None = None
    first_kept: Count = 0
    priority: int = 0
    earlier_limits: list[_Limits] = field(default_factory=list)

    def read_settings(self) -> Settings:
        """Raises InputError."""
        stored, numbering = self.settings, str(self.settings.numbering)
        if numbering not in NUMBERINGS and not self.deals:  # nothing ever looked at it
            numbering = Settings.numbering
        return Settings(
            rules=stored.rules.read(),
            limits=stored.limits.read(),
            numbering=numbering,
            goal=stored.goal,
            fewest_cells=bool(stored.fewest_cells),
            single_card=bool(stored.single_card),
            grade=bool(stored.grade),
            certify=stored.certify,
            certify_seconds=stored.certify_seconds,
            certify_memory=stored.certify_memory,
        )
