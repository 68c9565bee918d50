"""Deal numbers: whose they are, and lists such as `1-100,617`, at the same cost whatever they span."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, islice
from operator import gt

from fcq.solver.model.errors import DealError, argument, check_type, shown, whole_number
from fcq.solver.model.rules import UNNAMED, NamedRules, check_name, check_same

# The last deal of each numbering.
NUMBERINGS = {"microsoft": 2**33 - 1, "pysol": 2**64 - 1, "pysolfc": 10**20 - 1, "random": 2**64 - 1}
LAST_SHARED_DEAL = 32000  # up to here the PySol numberings deal as Microsoft's does
LAST_EXACT_IN_JSON = 2**53
COMPILED_NUMBERINGS = ("microsoft", "random")  # those that the kernel shuffles

DEFAULT_NUMBERING = "microsoft"
MAX_ITEMS = 2_250_000  # more than 16 MiB of text can list without repeats
MAX_TEXT = 24 << 20  # room for that many Microsoft deals
PAGE_ITEMS = 256
BRIEF_TEXT = 200
_DASH = r"\s*(?:[-\u2010-\u2015]|\.\.)\s*"
# The bound on digits keeps int() quick; every numbering ends long before it.
_ITEM = re.compile(rf"#?([0-9]{{1,100}})(?:{_DASH}#?([0-9]{{1,100}}))?")
_WORD = re.compile(rf"(?:{_DASH}|[^\s,;])+")
_PAGE = re.compile(rf"(?:[^,]*+,){{1,{PAGE_ITEMS}}}")
_SINGLES = re.compile(r"(?:[1-9][0-9]{0,19}+,)++")
_APOSTROPHE = re.compile(r"(?<=[0-9])['\u2019](?=[0-9]{3}(?![0-9]))")


def check_deal(number: object, numbering: str) -> int:
    """The number as an int. Raises DealError unless the numbering has this deal."""
    check_name("numbering", numbering, NUMBERINGS)
    whole, last = whole_number(number), NUMBERINGS[numbering]
    if whole is None or not 1 <= whole <= last:
        raise DealError(f"there is no deal {shown(number)}: {numbering} deals go from 1 to {last}")
    return whole


def check_deals(deals: Sequence[int], numbering: str) -> None:
    """Raises DealError unless the numbering has them all."""
    if deals:
        ends = (deals[0], deals[-1]) if isinstance(deals, range) else deals
        check_deal(min(ends), numbering)
        check_deal(max(ends), numbering)


def deal_for_json(number: int | None) -> int | str | None:
    """As text if JavaScript and jq would round it to another deal."""
    return str(number) if number is not None and number > LAST_EXACT_IN_JSON else number


def numbering_matters(number: int, numbering: str) -> bool:
    """Whether other programs have other cards under this number."""
    return number > LAST_SHARED_DEAL or numbering == "random"


# What may mark thousands, each with what then parts the deals. A comma or a space cannot do both.
_THOUSANDS_MARKS = {",": r"[\s;]+", " ": r"[,;\t]|\s\s+", "\u00a0\u2007\u2009\u202f": r"[,;\t ]"}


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
        """Read `24`, `1-32000` or `1-100,617,11982`, with each deal once. Raises DealError."""
        check_type("deals", spec, str, DealError)
        check_name("numbering", numbering, NUMBERINGS)
        check_length(spec)
        is_plain = len(spec) > BRIEF_TEXT and not spec.strip("0123456789,-")  # and far quicker to split
        items = spec if is_plain else ",".join(split_items(spec, numbering))
        return cls.from_stored(items, numbering).distinct()

    @classmethod
    def from_stored(cls, spec: str, numbering: str) -> "DealRanges":
        """Results lie by offset, so here commas always part deals, and repeats keep their places."""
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
    def stored(self) -> str:
        return ",".join(self._pages)

    @property
    def items(self) -> int:
        """How many deals and ranges are listed."""
        return sum(page.count(",") + 1 for page in self._pages)

    def distinct(self) -> "DealRanges":
        """With each deal only in its first place."""
        starts = sorted(span.start for span in self.spans())
        if not any(map(gt, sorted(span.stop for span in self.spans()), islice(starts, 1, None))):
            return self
        return DealRanges(self._first_places(sorted({*starts, *(span.stop for span in self.spans())})))

    def _first_places(self, edges: list[int]) -> Iterator[range]:
        is_taken = bytearray(len(edges))  # for the deals from each edge up to the next
        for span in self.spans():
            at, last = bisect_left(edges, span.start), bisect_left(edges, span.stop)
            while (at := is_taken.find(0, at, last)) >= 0:
                end = is_taken.find(1, at, last)
                end = last if end < 0 else end
                is_taken[at:end] = b"\1" * (end - at)
                yield range(edges[at], edges[end])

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
        text = _unmistakable(",".join(self._pages[:2]))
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
        return _unmistakable(self.stored)

    def __repr__(self) -> str:
        return f"<deals {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DealRanges) and self._pages == other._pages

    def __hash__(self) -> int:
        return hash(tuple(self._pages))


class DealSource:
    """The one numbering and the one set of rules of deals that come from several flags and files."""

    def __init__(self, chosen: NamedRules, numbering: str | None) -> None:
        self._chosen, self._named, self._has_deals = chosen, numbering, False
        self.rules, self.last = chosen.rules, range(0)

    @property
    def numbering(self) -> str:
        return self._named or DEFAULT_NUMBERING

    def take(self, stated: NamedRules = UNNAMED, numbering: str = "") -> None:
        """Note what holds for the next deals. Raises InputError if it does not for the earlier ones."""
        rules = self._chosen.over(stated)
        check_same(self.rules if self._has_deals else rules, rules)
        check_name("numbering", numbering or self.numbering, NUMBERINGS)
        if numbering and numbering != self.numbering and (self._named or self._has_deals):
            cure = argument("numbering", numbering) + ", with no deals of another"
            raise DealError(f"its numbering is {numbering!r}, not {self.numbering}; give " + cure)
        self.rules, self._named = rules, numbering or self._named

    def deals(self, item: str) -> range:
        is_plain = item.isdigit() and item.isascii() and len(item) <= 20  # and far quicker to read
        if is_plain and 0 < (number := int(item)) <= NUMBERINGS[self.numbering]:
            self.last = range(number, number + 1)
        else:
            self.last = parse_range(item, self.numbering)
        self._has_deals = True
        return self.last


def check_length(spec: str) -> None:
    if len(spec) > MAX_TEXT or spec.count(",") >= MAX_ITEMS:
        raise too_long()


def too_long() -> DealError:
    return DealError(f"a list holds up to {MAX_ITEMS:,} deals and ranges, in up to {MAX_TEXT >> 20} MiB")


def split_items(text: str, numbering: str) -> list[str]:
    """The deals and ranges of a line. Raises DealError if what parts them may as well mark thousands."""
    text = _APOSTROPHE.sub("", text)
    for marks, between in _THOUSANDS_MARKS.items():
        for field in re.split(between, text) if any(mark in text for mark in marks) else ():
            if whole := _without_thousands_marks(field := field.strip(" ,"), marks, numbering):
                apart = ", ".join(re.split(f"[{marks}]", field))
                raise DealError(
                    f"{field!r} may have its thousands marked; write {whole}, or {apart!r} for separate deals"
                    if not re.search(f"[{marks}]0", field)
                    else f"write {whole}, not {field}"
                )
    return _WORD.findall(text)


def _without_thousands_marks(field: str, marks: str, numbering: str) -> str | None:
    """The one deal or range that a field such as 11,982 or 1-32,500 could be."""
    number = rf"#?[1-9][0-9]{{0,2}}(?:[{marks}][0-9]{{3}}){{0,6}}"
    if not re.fullmatch(rf"(?:{number}{_DASH})?{number}", field):
        return None
    whole = re.sub(rf"(?<=[0-9])[{marks}](?=[0-9])", "", field)
    is_range_and_deals = re.fullmatch(rf"#?[0-9]+{_DASH}#?[0-9]{{3}}(?:[{marks}][1-9][0-9]{{2}})+", field)
    ends = list(map(int, re.findall("[0-9]+", whole)))
    is_deal = ends[0] <= ends[-1] <= NUMBERINGS[numbering]
    return whole if whole != field and is_deal and not is_range_and_deals else None


def _unmistakable(text: str) -> str:
    widest = max(NUMBERINGS, key=NUMBERINGS.__getitem__)
    return text.replace(",", ", ") if _without_thousands_marks(text, ",", widest) else text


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
