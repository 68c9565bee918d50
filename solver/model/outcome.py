"""What came of solving one board."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Verdict = Literal["solved", "unsolvable", "undecided", "failed"]
Limit = Literal["states", "seconds", "memory"]
Extra = Mapping[str, int | float | str | bool | None]
VERDICTS: tuple[Verdict, ...] = ("solved", "unsolvable", "undecided", "failed")
BYTES_A_MOVE = 2


class Outcome(NamedTuple):
    """A verdict and its cost. Whatever a job did not keep is None."""

    verdict: Verdict
    limit: Limit | None = None
    states: int | None = None
    seconds: float | None = None
    packed_moves: bytes | None = None  # read by `packing.unpack_moves`
    error: str | None = None
    extra: Extra | None = None  # more fields for the record

    def with_extra(self, fields: Extra) -> "Outcome":
        return self._replace(extra={**(self.extra or {}), **fields})

    def with_lower_bound(self, bound: int | None) -> "Outcome":
        """No win has fewer moves than `bound`. If this one has no more, it is a shortest."""
        return self.with_extra(
            {"optimal": self.length is not None and self.length == bound, "lower_bound": bound}
        )

    @property
    def length(self) -> int | None:
        return None if self.packed_moves is None else len(self.packed_moves) // BYTES_A_MOVE
