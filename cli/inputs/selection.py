"""The boards and deals that a command was given, all checked before any work starts."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import NamedTuple

from click.exceptions import Exit

from fcq.cli import exits
from fcq.cli.inputs.boards import load_boards
from fcq.cli.inputs.deals import FROM_STDIN, load_deals
from fcq.cli.inputs.files import STDIN, name_of, naming, sources
from fcq.cli.inputs.spool import BoardSpool
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import note, plural
from fcq.solver.model.errors import BoardError, InputError
from fcq.solver.model.ranges import DealRanges
from fcq.solver.model.rules import NamedRules, check_same
from fcq.solver.model.settings import Settings
from fcq.solver.results.subject import Subject
from fcq.solver.text import Asked, Layout

MOST_BAD = 20  # boards of one file that are named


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

    @property
    def total(self) -> int:
        return len(self.boards) + self.deals.total

    @property
    def subject(self) -> Subject:
        return Subject(self.settings, len(self.boards), self.deals, other_rules=tuple(self.boards.rules))


@contextmanager
def open_inputs(selection: Selection, settings: Settings, may_mix_rules: bool = False) -> Iterator[Inputs]:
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
        yield Inputs(boards, deals, replace(settings, rules=rules, numbering=numbering))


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
