"""The deals that a command names, in its flags or in files."""

from collections.abc import Iterable, Iterator, Sequence

from fcq.cli.flags import with_flags
from fcq.cli.inputs.files import STDIN, name_of, open_stream
from fcq.cli.terminal.writing import note
from fcq.solver.model.errors import InputError
from fcq.solver.model.ranges import MAX_ITEMS, MAX_TEXT, DealRanges, thousands_note, too_long

FROM_STDIN = "@" + STDIN


def load_deals(specs: Sequence[str], numbering: str) -> DealRanges:
    """Each spec is like `1-100,617` or `@FILE`. Raises InputError."""
    if specs.count(FROM_STDIN) > 1:
        raise InputError("standard input can be read only once")
    for remark in filter(None, map(thousands_note, specs)):
        note(f"Note: {remark}.")
    if not any(spec.startswith("@") for spec in specs):
        return DealRanges.parse(",".join(specs), numbering) if specs else DealRanges()
    deals = DealRanges(_joined(each for spec in specs for each in _ranges(spec, numbering)))
    if len(str(deals)) > MAX_TEXT:
        raise too_long()
    return deals


def _ranges(spec: str, numbering: str) -> Iterator[range]:
    if not spec.startswith("@"):
        yield from DealRanges.parse(spec, numbering).spans()
        return
    from fcq.solver.text.deal_lists import read_deal_list  # kept out of start-up
    from fcq.solver.text.words import decode_file

    if not (source := spec[1:]):
        raise InputError("write the file's name right after the @, as in --deals @lost.txt")
    notes: list[str] = []
    with open_stream(source, "deals") as file:
        try:
            ranges = read_deal_list(decode_file(file), numbering, notes)
            if (first := next(ranges, None)) is None:
                raise InputError("there is no deal in it")
            yield first
            yield from ranges
        except InputError as error:
            raise InputError(f"{name_of(source)}: {with_flags(error)}") from None
    for remark in notes:
        note(f"Note: {name_of(source)}: {remark}")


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
