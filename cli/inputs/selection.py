"""The boards and deals that a command was given, all checked before any work starts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile
from typing import Any, NamedTuple

from click.exceptions import Exit

from fcq.cli import exits
from fcq.cli.inputs.boards import BoardSpool, load_boards
from fcq.cli.inputs.files import STDIN, name_of, naming, open_file, read_bytes, sources
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import note, plural
from fcq.solver.model.errors import BoardError, InputError
from fcq.solver.model.ranges import (
    DEFAULT_NUMBERING,
    MAX_ITEMS,
    DealRanges,
    DealSource,
    check_length,
    split_items,
    too_long,
)
from fcq.solver.model.rules import NamedRules, Rules, check_same
from fcq.solver.model.settings import Settings
from fcq.solver.model.shards import Shard
from fcq.solver.results.summary import Subject
from fcq.solver.text import Asked, Layout
from fcq.solver.text.words import decode_file

FROM_STDIN = "@" + STDIN
MOST_BAD = 20  # boards of one file that are named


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


def load_rules(path: str) -> NamedRules:
    from fcq.solver.text import rule_files  # kept out of start-up

    with naming(path):
        return rule_files.read_rules(read_bytes(path, rule_files.MAX_BYTES, "file of rules"))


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


class Selection(NamedTuple):
    """What the command line named."""

    paths: tuple[str, ...]
    deals: tuple[str, ...]
    layout: Layout | None
    skip_invalid: bool
    numbering: str | None
    mixes: list[NamedRules]  # more than one for a study, whose boards are read with the last


class Inputs(NamedTuple):
    """Checked input. In input order, the boards come before the deals."""

    boards: BoardSpool  # each with its file's path as given, and its id if the file has many
    deals: DealRanges
    settings: Settings  # with the numbering and the rules of the deals, or else of the first board
    whole: int  # how many boards there are in all the shards

    @property
    def total(self) -> int:
        return len(self.boards) + self.deals.total

    def slices(self) -> Callable[[int], Sequence[Any]]:
        """Each call gives up to so many more: a list of boards with their names, or else deals' numbers."""
        boards, start = iter(self.boards), 0

        def take(size: int) -> Sequence[Any]:
            nonlocal start
            if taken := list(islice(boards, size)):
                return taken
            start += size
            return self.deals.numbers(start - size, start)

        return take

    @property
    def subject(self) -> Subject:
        return Subject(self.settings, len(self.boards), self.deals, other_rules=tuple(self.boards.rules))


@contextmanager
def open_inputs(
    selection: Selection, settings: Settings, may_mix_rules: bool = False, shard: Shard | None = None
) -> Iterator[Inputs]:
    """Read every file once, in flat memory. The bad boards are listed, and then the command exits."""
    if not selection.paths and not selection.deals:
        raise InputError("name a board file, a folder, - for standard input, or --deals such as --deals 24")
    if selection.paths.count(STDIN) + selection.deals.count(FROM_STDIN) > 1:
        raise InputError("standard input can be read only once, so give - only once")
    deals, numbering, rules = load_deals(selection.deals, selection.numbering, selection.mixes[-1])
    with closing(BoardSpool()) as boards:
        if (bad := _read_into(boards, selection)) and not selection.skip_invalid:
            if boards or deals.total:
                note(f"Nothing was done. --skip-invalid goes on without the {plural(bad, 'bad board')}.")
            raise Exit(exits.BAD_INPUT)
        if not boards and not deals.total:
            raise InputError("there are no boards to solve")
        rules = rules if deals.total else next(iter(boards.rules))
        for source, board in boards if boards.rules.keys() - {rules} and not may_mix_rules else ():
            with naming(source):
                check_same(rules, board.rules)
        inputs = Inputs(
            boards, deals, replace(settings, rules=rules, numbering=numbering), len(boards) + deals.total
        )
        with closing(BoardSpool()) as part:
            yield _shard_of(inputs, shard, part) if shard and shard.parts > 1 else inputs


def _shard_of(inputs: Inputs, shard: Shard, part: BoardSpool) -> Inputs:
    files, deals = len(inputs.boards), inputs.deals
    stripes = partial(shard.stripes, inputs.total, files + deals.items)
    boards, passed = iter(inputs.boards), 0
    for stripe in takewhile(lambda stripe: stripe.start < files, stripes()):
        for source, board in islice(boards, stripe.start - passed, min(stripe.stop, files) - passed):
            part.add(source, board)
        passed = stripe.stop
    spans = (span for stripe in stripes() for span in deals.spans(stripe.start - files, stripe.stop - files))
    mine = inputs._replace(boards=part, deals=DealRanges(spans))
    if not mine.total:
        raise InputError(f"shard {shard.number}/{shard.parts} of {plural(inputs.total, 'board')} is empty")
    return mine


def _read_into(boards: BoardSpool, selection: Selection) -> int:
    """Returns how many were bad."""
    bad = 0
    with ProgressBar(None, "Reading") as bar:
        for source in sources(selection.paths):
            bad_before = bad
            for found in load_boards(source, Asked(selection.mixes[-1], selection.layout)):
                bar.update(len(boards) + bad)
                if not isinstance(found, BoardError):
                    boards.add(*found)
                    continue
                note(f"{'Skipped' if selection.skip_invalid else 'Error:'} {found}")
                bad += 1
                if bad - bad_before == MOST_BAD and not selection.skip_invalid:
                    note(f"Read no more of {name_of(source)}, after {MOST_BAD} bad boards.")
                    break
    return bad
