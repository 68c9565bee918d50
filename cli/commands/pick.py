"""`fcq pick`: winnable deals of a chosen grade."""

import sys
from collections.abc import Iterator
from itertools import islice

import click

from fcq.cli import exits
from fcq.cli.inputs.selection import Selection, open_inputs
from fcq.cli.options.solving import input_options, limits_options, solving_option
from fcq.cli.reports.output import Output
from fcq.cli.reports.printing import print_report
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import note, plural
from fcq.solver.model.outcome import GRADES
from fcq.solver.model.settings import Limits, Settings
from fcq.solver.play.picking import pick
from fcq.solver.results.record import Record
from fcq.solver.results.summary import Summary

USUAL_DEALS, USUAL_COUNT = "1-1000000", 1000


@click.command("pick")
@click.argument("wanted", metavar="GRADE", type=click.Choice(list(GRADES)))
@click.option(
    "--count",
    type=click.IntRange(1, sys.maxsize),
    metavar="N",
    help=f"How many to list.  [default: up to {USUAL_COUNT:,}]",
)
@input_options
@solving_option("short")
@click.option(
    "--format",
    type=click.Choice(["csv", "jsonl"]),
    default="csv",
    help="jsonl has each board and solution too.",
)
@limits_options
def pick_command(
    wanted: str, count: int | None, selection: Selection, short: bool, format: str, limits: Limits
) -> None:
    """List winnable deals of a GRADE: easy, medium, hard or expert.

    It looks through any BOARD files and then --deals; with neither, through the first million deals.
    The grade goes by how often a simple player wins. Deals that the limits leave undecided are passed over.

    \b
    Examples:
      fcq pick hard > hard.csv
      fcq pick easy --count 50 --game bakers_game --short --format jsonl
      fcq pick expert my-boards.jsonl
    """
    settings = Settings(limits=limits, goal="short" if short else "any", grade=True)
    if not selection.paths and not selection.deals:
        selection = selection._replace(deals=(USUAL_DEALS,))
    summary, passed_over = Summary(), Summary()
    with open_inputs(selection, settings) as inputs, ProgressBar(count or USUAL_COUNT, "Picking") as bar:
        picked = pick(wanted, inputs.deals, inputs.settings, lambda: bar.update(summary.done), inputs.boards)
        won = islice(_counted(picked, summary, passed_over), count or USUAL_COUNT)
        print_report(won, summary, Output(format), inputs.settings)
    if is_incomplete := passed_over.done and summary.done < (count or USUAL_COUNT):
        note(
            f"The list may be incomplete: it leaves out {plural(passed_over.done, 'board')} with no verdict."
        )
    # Of the user's own boards, all that have the grade are as many as were asked for.
    if summary.done < (count or (1 if selection.paths else USUAL_COUNT)):
        kind = f"{wanted} {'board' if selection.paths else 'deal'}"
        found = f"only {plural(summary.done, kind)}" if summary.done else f"no {kind}"
        among = (
            f"{plural(inputs.total, 'board')}."
            if selection.paths
            else f"{inputs.deals.brief()}. --deals can name more."
        )
        note(f"Found {found} in {among}")
        is_incomplete = True
    sys.exit(exits.INCOMPLETE if is_incomplete else exits.OK)


def _counted(records: Iterator[Record], won: Summary, others: Summary) -> Iterator[Record]:
    for record in records:
        (won if record.verdict == "solved" else others).add([record.outcome])
        if record.verdict == "solved":
            yield record
