"""Lists of deal numbers, such as `1-100,617,11982`, at the same cost whatever they span."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from fcq.solver.deals import check_deal
from fcq.solver.errors import DealError

# The bound on digits keeps int() quick; every numbering ends long before it.
_PART = re.compile(r"#?([0-9]{1,100})(?:\s*(?:[-\u2010-\u2015]|\.\.)\s*#?([0-9]{1,100}))?")
_THOUSANDS = re.compile(r"0[0-9]{2}(?![0-9])")


@dataclass(frozen=True)
class DealRanges:
    """Deal numbers in the order given. `str()` gives text that `parse` reads back."""

    ranges: tuple[range, ...] = ()

    @classmethod
    def parse(cls, spec: str, numbering: str = "microsoft") -> "DealRanges":
        """Read `24`, `1-32000` or `1-100,617,11982`. Raises DealError."""
        parts = [part.strip() for part in spec.split(",")]
        if any(_THOUSANDS.match(part) for part in parts[1:]):
            raise DealError(f"in {spec[:60]!r}, commas separate deals: write 32000, not 32,000")
        return cls(tuple(_parse_range(part, numbering) for part in parts))

    @property
    def total(self) -> int:
        return sum(deals.stop - deals.start for deals in self.ranges)  # len() overflows on PySol's numbers

    def spans(self, start: int = 0, stop: int | None = None) -> Iterator[range]:
        """The deals from offset `start` up to offset `stop`, where the first deal is at offset 0."""
        offset = 0
        for deals in self.ranges:
            if stop is not None and offset >= stop:
                return
            if span := deals[max(start - offset, 0) : None if stop is None else stop - offset]:
                yield span
            offset += deals.stop - deals.start

    def __iter__(self) -> Iterator[int]:
        for deals in self.ranges:
            yield from deals

    def __str__(self) -> str:
        return ",".join(f"{deals[0]}-{deals[-1]}" if deals[1:] else str(deals[0]) for deals in self.ranges)


def _parse_range(part: str, numbering: str) -> range:
    match = _PART.fullmatch(part)
    if not match:
        raise DealError(f"{part[:60]!r} is not a deal or a range; write it like 24, 1-32000 or 1-100,617")
    first, last = int(match[1]), int(match[2] or match[1])
    check_deal(first, numbering)
    check_deal(last, numbering)
    if first > last:
        raise DealError(f"the range {first}-{last} runs backwards; did you mean {last}-{first}?")
    return range(first, last + 1)
