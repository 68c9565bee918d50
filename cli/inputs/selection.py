"""The boards and deals that a command was given, all checked before any work starts."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from click.exceptions import Exit

from fcq.cli import exits
from fcq.cli.inputs.boards import load_boards
from fcq.cli.inputs.deals import FROM_STDIN, load_deals
from fcq.cli.inputs.files import STDIN, name_of, sources
from fcq.cli.inputs.spool import BoardSpool
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import note, plural
from fcq.solver.model.errors import BoardError, InputError
from fcq.solver.model.ranges import DealRanges
from fcq.solver.model.settings import Settings
from fcq.solver.results.subject import Subject
from fcq.solver.text.boards import Layout

MOST_BAD = 20  # boards of one file that are named


class Selection(NamedTuple):
    """What the command line named."""

    paths: tuple[str, ...] = ()
    deals: tuple[str, ...] = ()
    layout: Layout | None = None
    skip_invalid: bool = False


class Inputs(NamedTuple):
    """Checked input. In input order, the boards come before the deals."""

    boards: BoardSpool  # each with its file's path as given, and its id if the file has many
    deals: DealRanges

    @property
    def total(self) -> int:
        return len(self.boards) + self.deals.total

    def subject(self, settings: Settings) -> Subject:
        return Subject(settings, len(self.boards), self.deals)


@contextmanager
def open_inputs(selection: Selection, settings: Settings) -> Iterator[Inputs]:
    """Read every file once, in flat memory. The bad boards are listed, and then the command exits."""
    if not selection.paths and not selection.deals:
        raise InputError("name a board file, a folder, - for standard input, or --deals such as --deals 24")
    if selection.paths.count(STDIN) + selection.deals.count(FROM_STDIN) > 1:
        raise InputError("standard input can be read only once, so give - only once")
    deals = load_deals(selection.deals, settings.numbering)
    with closing(BoardSpool(settings.rules)) as boards:
        if (bad := _read_into(boards, selection, settings)) and not selection.skip_invalid:
            if boards or deals.total:
                note(f"Nothing was done. --skip-invalid goes on without the {plural(bad, 'bad board')}.")
            raise Exit(exits.BAD_INPUT)
        if not boards and not deals.total:
            raise InputError("there are no boards to solve")
        yield Inputs(boards, deals)


def _read_into(boards: BoardSpool, selection: Selection, settings: Settings) -> int:
    """Returns how many were bad."""
    bad = 0
    with ProgressBar(None, "Reading") as bar:
        for source in sources(selection.paths):
            bad_before = bad
            for found in load_boards(source, settings.rules, selection.layout):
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
