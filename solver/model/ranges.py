"""Lists of deal numbers, such as `1-100,617,11982`, at the same cost whatever they span."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, islice

from fcq.solver.model.checks import check_type
from fcq.solver.model.errors import DealError
from fcq.solver.model.numberings import DEFAULT_NUMBERING, NUMBERINGS, check_deal
from fcq.solver.model.rules import check_name

MAX_ITEMS = 2_250_000  # more than 16 MiB of text can list without repeats
MAX_TEXT = 24 << 20  # room for that many Microsoft deals
PAGE_ITEMS = 256
BRIEF_TEXT = 200
# The bound on digits keeps int() quick; every numbering ends long before it.
_ITEM = re.compile(r"#?([0-9]{1,100})(?:\s*(?:[-\u2010-\u2015]|\.\.)\s*#?([0-9]{1,100}))?")
_PAGE = re.compile(rf"(?:[^,]*+,){{1,{PAGE_ITEMS}}}")
_SINGLES = re.compile(r"(?:[1-9][0-9]{0,19}+,)++")
_THOUSANDS = re.compile(r",\s*0[0-9]{2}(?![0-9])")
# Such as 11,982 and 1-32,500, but not the likes of 1-100,617.
_MAYBE_THOUSANDS = re.compile(r"#?(?:[1-9][0-9]{0,2}|[0-9]+-#?[1-9][0-9]?)(?:,[1-9][0-9]{2})+")


class DealRanges:
    """Deal numbers in the order given. `str()` gives text that `parse` reads back.

    The items are kept as pages of that text, since a range object takes twenty times the room. A deal's
    offset is its place in the list, from 0, and is found by bisection.
    """

    def __init__(self, ranges: Iterable[range] = ()) -> None:
        self._pages: list[str] = []
        self._offsets = [0]  # of each page's first deal, and then the total
        items = iter(ranges)
        while page := list(islice(items, PAGE_ITEMS)):
            self._add_ranges(page)

    @classmethod
    def parse(cls, spec: str, numbering: str = DEFAULT_NUMBERING) -> "DealRanges":
        """Read `24`, `1-32000` or `1-100,617,11982`. Raises DealError."""
        check_type("deals", spec, str, DealError)
        if len(spec) > MAX_TEXT or spec.count(",") >= MAX_ITEMS:
            raise too_long()
        return cls.parse_unlimited(spec, numbering)

    @classmethod
    def parse_unlimited(cls, spec: str, numbering: str) -> "DealRanges":
        check_name("numbering", numbering, NUMBERINGS)
        check_thousands(spec)
        deals = cls()
        for page in _PAGE.finditer(spec + ","):
            text = page[0][:-1]
            items = text.split(",")
            if _SINGLES.fullmatch(page[0]) and max(map(int, items)) <= NUMBERINGS[numbering]:
                deals._add_page(text, len(items))  # what long lists are made of, and ten times as quick
            else:
                deals._add_ranges([parse_range(item.strip(), numbering) for item in items])
        return deals

    @property
    def total(self) -> int:
        return self._offsets[-1]

    @property
    def ranges(self) -> tuple[range, ...]:
        return tuple(self.spans())

    def at(self, offset: int) -> int:
        page, item, within = self._locate(offset)
        return _read_page(self._pages[page])[0][item].start + within

    def spans(self, start: int = 0, stop: int | None = None) -> Iterator[range]:
        """The deals from offset `start` up to offset `stop`."""
        start = max(start, 0)
        left = (self.total if stop is None else min(stop, self.total)) - start
        if left <= 0:
            return
        first_page, item, within = self._locate(start)
        for page in range(first_page, len(self._pages)):
            for deals in _read_page(self._pages[page])[0][item : item + min(left, PAGE_ITEMS)]:
                yield (span := deals[within : within + left])
                left, within = left - _size(span), 0
                if not left:
                    return
            item = 0

    def numbers(self, start: int, stop: int) -> Sequence[int]:
        """Like `spans`, as one sequence, so that scattered deals can be solved at one call."""
        spans = list(self.spans(start, stop))
        return spans[0] if len(spans) == 1 else list(chain.from_iterable(spans))

    def brief(self) -> str:
        """The text, cut short if it is long."""
        text = ",".join(self._pages[:2])
        return text if len(text) <= BRIEF_TEXT else text[:BRIEF_TEXT].rpartition(",")[0] + ",..."

    def _add_ranges(self, page: list[range]) -> None:
        self._add_page(",".join(map(_range_text, page)), sum(map(_size, page)))

    def _add_page(self, text: str, size: int) -> None:
        self._pages.append(text)
        self._offsets.append(self.total + size)

    def _locate(self, offset: int) -> tuple[int, int, int]:
        """A deal's page, its item in the page, and its place in the item."""
        page = bisect_right(self._offsets, offset) - 1
        offset -= self._offsets[page]
        offsets = _read_page(self._pages[page])[1]
        item = bisect_right(offsets, offset) - 1
        return page, item, offset - offsets[item]

    def __iter__(self) -> Iterator[int]:
        for deals in self.spans():
            yield from deals

    def __str__(self) -> str:
        return ",".join(self._pages)

    def __repr__(self) -> str:
        return f"<deals {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DealRanges) and self._pages == other._pages

    def __hash__(self) -> int:
        return hash(tuple(self._pages))


def too_long() -> DealError:
    return DealError(f"a list holds up to {MAX_ITEMS:,} deals and ranges, in up to {MAX_TEXT >> 20} MiB")


def check_thousands(spec: str) -> None:
    if _THOUSANDS.search(spec):
        raise DealError(f"in {spec[:60]!r}, commas separate deals: write 32000, not 32,000")


def thousands_note(spec: str) -> str | None:
    """What to tell whoever wrote a list that looks like a number with its thousands marked."""
    if len(spec) >= 40 or not _MAYBE_THOUSANDS.fullmatch(spec):
        return None
    items, number = spec.replace(",", " and "), spec.replace(",", "")
    return f"commas separate deals, so {spec} is {items}; if you meant {number}, write that"


def parse_range(item: str, numbering: str) -> range:
    match = _ITEM.fullmatch(item)
    if not match:
        raise DealError(f"{item[:60]!r} is not a deal or a range; write it like 24, 1-32000 or 1-100,617")
    first, last = int(match[1]), int(match[2] or match[1])
    if not 1 <= first <= last <= NUMBERINGS[numbering]:
        check_deal(first, numbering)
        check_deal(last, numbering)
        raise DealError(f"the range {first}-{last} runs backwards; did you mean {last}-{first}?")
    return range(first, last + 1)


@lru_cache(maxsize=16)
def _read_page(page: str) -> tuple[list[range], list[int]]:
    """Its items, and the offset in the page of each."""
    ends = (item.partition("-") for item in page.split(","))
    items = [range(int(first), int(last or first) + 1) for first, _, last in ends]
    return items, list(accumulate(map(_size, items), initial=0))


def _range_text(deals: range) -> str:
    return f"{deals.start}-{deals.stop - 1}" if deals.stop - deals.start > 1 else str(deals.start)


def _size(deals: range) -> int:
    return deals.stop - deals.start  # len() overflows on PySol's numbers
