"""The boards and deals that a command was given, all checked before any work starts."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from click.exceptions import Exit

from fcq.cli import exits
from fcq.cli.inputs.boards import load_board
from fcq.cli.inputs.files import STDIN, sources
from fcq.cli.inputs.spool import BoardSpool
from fcq.cli.terminal.writing import note, plural
from fcq.solver.model.errors import BoardError, InputError
from fcq.solver.model.ranges import DealRanges
from fcq.solver.model.settings import Settings
from fcq.solver.text.boards import Layout


class Selection(NamedTuple):
    """What the command line named."""

    paths: tuple[str, ...] = ()
    deals: tuple[str, ...] = ()
    layout: Layout | None = None
    skip_invalid: bool = False


class Inputs(NamedTuple):
    """Checked input. In input order, the boards come before the deals."""

    boards: BoardSpool  # each with its file's path as given
    deals: DealRanges

    @property
    def total(self) -> int:
        return len(self.boards) + self.deals.total


@contextmanager
def open_inputs(selection: Selection, settings: Settings) -> Iterator[Inputs]:
    """Read every file once, in flat memory. All bad files are listed, and then the command exits."""
    if not selection.paths and not selection.deals:
        raise InputError("name a board file, a folder, - for standard input, or --deals such as --deals 24")
    if selection.paths.count(STDIN) > 1:
        raise InputError("standard input holds one board, so give - only once")
    deals = (
        DealRanges.parse(",".join(selection.deals), settings.numbering) if selection.deals else DealRanges()
    )
    with closing(BoardSpool(settings.rules)) as boards:
        bad = 0
        for source in sources(selection.paths):
            try:
                board = load_board(source, settings.rules, selection.layout, deal_flag="--deals")
            except BoardError as error:
                note(f"{'Skipped' if selection.skip_invalid else 'Error:'} {error}")
                bad += 1
            else:
                boards.add(source, board)
        if bad and not selection.skip_invalid:
            if boards or deals.total:
                note(f"Nothing was done. --skip-invalid goes on without the {plural(bad, 'bad file')}.")
            raise Exit(exits.BAD_INPUT)
        if not boards and not deals.total:
            raise InputError("there are no boards to solve")
        yield Inputs(boards, deals)
