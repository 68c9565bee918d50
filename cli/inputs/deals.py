"""The deals that a command names, in its flags or in files."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from fcq.cli.inputs.files import STDIN, name_of, naming, open_file
from fcq.cli.terminal.writing import note
from fcq.solver.model.errors import InputError
from fcq.solver.model.numberings import DEFAULT_NUMBERING
from fcq.solver.model.ranges import MAX_ITEMS, DealRanges, DealSource, check_length, split_items, too_long
from fcq.solver.model.rules import NamedRules, Rules
from fcq.solver.text.words import decode_file

FROM_STDIN = "@" + STDIN


class Deals(NamedTuple):
    """Each deal once, with the numbering and the rules that the flags or the files name."""

    numbers: DealRanges
    numbering: str
    rules: Rules


def load_deals(specs: Sequence[str], numbering: str | None, chosen: NamedRules) -> Deals:
    """Each spec is like `1-100,617` or `@FILE`. Raises InputError."""
    if specs.count(FROM_STDIN) > 1:
        raise InputError("standard input can be read only once")
    if len(specs) <= 1 and not any(spec.startswith("@") for spec in specs):
        numbering = numbering or DEFAULT_NUMBERING
        return Deals(
            DealRanges.parse(specs[0], numbering) if specs else DealRanges(), numbering, chosen.rules
        )
    source = DealSource(chosen, numbering)
    numbers = DealRanges(_joined(each for spec in specs for each in _ranges(spec, source))).distinct()
    check_length(numbers.stored)
    if source.rules != chosen.rules:
        note(f"Note: the deals are played by their file's own rules ({source.rules.in_brief()})")
    return Deals(numbers, source.numbering, source.rules)


def _ranges(spec: str, source: DealSource) -> Iterator[range]:
    if not spec.startswith("@"):
        source.take()
        yield from map(source.deals, split_items(spec, source.numbering) or [spec])
        return
    from fcq.solver.text.deal_lists import read_deal_list  # kept out of start-up

    if not (path := spec[1:]):
        raise InputError("write the file's name right after the @, as in --deals @lost.txt")
    notes: list[str] = []
    with naming(path), open_file(path, "deals") as file:
        ranges = read_deal_list(decode_file(file), source, notes)
        if (first := next(ranges, None)) is None:
            raise InputError("there is no deal in it")
        yield first
        yield from ranges
    for remark in notes:
        note(f"Note: {name_of(path)}: {remark}")


def _joined(ranges: Iterable[range]) -> Iterator[range]:
    """Numbers that follow on make one item, so that a CSV of a whole sweep is within the limit."""
    start = stop = items = 0
    for deals in ranges:
        if deals.start != stop:
            if items:
                yield range(start, stop)
            start, items = deals.start, items + 1
            if items > MAX_ITEMS:
                raise too_long()
        stop = deals.stop
    yield range(start, stop)
