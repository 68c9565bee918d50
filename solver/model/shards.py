"""Cutting a run's boards into parts that machines can work out for themselves."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fcq.solver.model.errors import InputError, shown

MAX_SHARDS = 1_000_000
FEWEST_STRIPES = 256  # of a shard, so that it has its share of any stretch of hard boards


class Shard(NamedTuple):
    """Part `number` of so many, from 1. Its boards must never change, for releases may share a sweep."""

    number: int
    parts: int

    @classmethod
    def parse(cls, text: str) -> "Shard":
        """Raises InputError."""
        found = re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", text)
        if not found or not 1 <= int(found[1]) <= int(found[2]) <= MAX_SHARDS:
            bounds = f"K from 1 to N and N up to {MAX_SHARDS:,}"
            raise InputError(f"{shown(text)} is no shard; write K/N, as in 3/16, with {bounds}")
        return cls(int(found[1]), int(found[2]))

    def stripes(self, total: int, items: int) -> Iterator[range]:
        """Its offsets among `total` boards, which were named as so many files, deals and ranges.

        Stripes are dealt round, and each round starts one shard further on, in case the costs have a period.
        """
        size = max(total // max(self.parts * FEWEST_STRIPES, items), 1)
        for turn, start in enumerate(range(0, total, size * self.parts)):
            start += (self.number - 1 - turn) % self.parts * size
            if start < total:
                yield range(start, min(start + size, total))
