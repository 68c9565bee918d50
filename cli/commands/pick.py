"""`fcq pick`: winnable deals of a chosen grade."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

import click

from fcq.cli import exits
from fcq.cli.inputs.selection import Selection, open_inputs
from fcq.cli.options.solving import concurrency_option, input_options, limits_options, solving_option
from fcq.cli.pool import Pool, Tell, Work
from fcq.cli.reports.output import Output
from fcq.cli.reports.printing import Listed, Listing, print_report
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import note, plural
from fcq.solver.model.outcome import GRADES, Outcome
from fcq.solver.model.settings import Limits, Settings
from fcq.solver.play.picking import Picker
from fcq.solver.results.summary import Summary

USUAL_DEALS, USUAL_COUNT = "1-1000000", 1000
Picked = tuple[Outcome, list[Listed]] | None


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
@concurrency_option
def pick_command(
    wanted: str,
    count: int | None,
    selection: Selection,
    short: bool,
    format: str,
    limits: Limits,
    concurrency: int | None,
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
        output, bar.count = Output(format), lambda: summary.done
        picking = partial(_picking, wanted, inputs.settings, Listing(summary, output, inputs.settings))
        with Pool(picking, inputs.slices(), concurrency, bar) as pool:
            won = islice(_counted(pool.results(), summary, passed_over), count or USUAL_COUNT)
            print_report(won, summary, output, inputs.settings)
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


def _picking(grade: str, settings: Settings, listing: Listing, tell: Tell) -> Work[Any, Picked]:
    picker = Picker(grade, settings, lambda: tell(""))

    def work(items: Sequence[Any]) -> Iterator[tuple[int, Picked]]:
        for item in items:
            if record := picker.pick(item):
                yield 1, (record.outcome, listing.of([record] if record.verdict == "solved" else []))
            else:
                yield 1, None

    return work


def _counted(results: Iterator[Picked], won: Summary, others: Summary) -> Iterator[Listed]:
    for outcome, listed in filter(None, results):
        (won if listed else others).add([outcome])
        yield from listed
