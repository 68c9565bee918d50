"""`fcq solve`: solve here and now, with no queue."""

import sys
from collections.abc import Iterator

import click

from fcq.cli.inputs.selection import Inputs, Selection, open_inputs
from fcq.cli.options.output import output_options
from fcq.cli.options.solving import input_options, settings_options
from fcq.cli.reports.output import Output
from fcq.cli.reports.printing import print_report
from fcq.cli.terminal.progress import REDRAW_SECONDS, ProgressBar
from fcq.solver.model.settings import Settings
from fcq.solver.results.record import Record
from fcq.solver.results.summary import Summary
from fcq.solver.solving.solver import Solver

BATCH = 2000  # deals for one call into the kernel; it bounds the outcomes held in memory


@click.command("solve")
@input_options
@settings_options
@output_options
def command(selection: Selection, settings: Settings, output: Output) -> None:
    """Solve boards or numbered deals here and now, on one core.

    BOARD is a board file, a folder of them, or - for standard input.

    \b
    Examples:
      fcq solve board.txt
      fcq solve --deals 617 --game bakers_game
      fcq solve --deals 1-32000 --only unsolvable
      fcq solve --deals 1-1000 --freecells-num 2 --max-seconds 1 --format csv
    """
    with open_inputs(selection, settings) as inputs, ProgressBar(inputs.total) as bar:
        summary = Summary(inputs.total)
        status = print_report(_solve(inputs, settings, output, summary, bar), summary, output, settings)
    sys.exit(status)


def _solve(
    inputs: Inputs, settings: Settings, output: Output, summary: Summary, bar: ProgressBar
) -> Iterator[Record]:
    """Solve everything and count it in `summary`. Records are made only for boards that will be shown."""
    solver = Solver(settings, poll=bar.refresh)
    for source, board in inputs.boards:
        outcome = solver.solve(board)
        summary.add([outcome])
        record = Record(settings, outcome, source=source, given=board)
        summary.rank([record])
        yield record
        bar.update(summary.done)
    for deals in inputs.deals.spans():
        while deals:
            outcomes = solver.solve_deals(deals[:BATCH], pause_after=REDRAW_SECONDS)
            summary.add(outcomes)
            floor = summary.hardest_floor
            hard = [at for at, outcome in enumerate(outcomes) if (outcome.states or 0) > floor]
            summary.rank(Record(settings, outcomes[at], deal=deals[at]) for at in hard)
            if not output.summary:
                for deal, outcome in zip(deals, outcomes, strict=False):
                    if output.shows(outcome.verdict):
                        yield Record(settings, outcome, deal=deal)
            bar.update(summary.done)
            deals = deals[len(outcomes) :]
