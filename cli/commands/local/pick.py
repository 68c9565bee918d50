"""`fcq pick`: winnable deals of a chosen grade."""

import sys
from collections.abc import Iterator
from itertools import islice

import click

from fcq.cli import exits
from fcq.cli.options.solving import (
    limits_options,
    note_thousands,
    numbering_option,
    rules_options,
    short_option,
)
from fcq.cli.reports.output import Output
from fcq.cli.reports.printing import print_report
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import note, plural
from fcq.solver.model.ranges import DealRanges
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Limits, Settings
from fcq.solver.play.picking import pick
from fcq.solver.results.record import Record
from fcq.solver.results.summary import Summary
from fcq.solver.solving.grades import GRADES


@click.command("pick")
@click.argument("wanted", metavar="GRADE", type=click.Choice(list(GRADES)))
@click.option(
    "--count",
    type=click.IntRange(1, sys.maxsize),
    metavar="N",
    default=1000,
    show_default=True,
    help="How many deals.",
)
@click.option(
    "--deals",
    metavar="SPEC",
    multiple=True,
    callback=note_thousands,
    default=["1-1000000"],
    show_default=True,
    help="Where to look, in order.",
)
@short_option
@click.option(
    "--format",
    type=click.Choice(["csv", "jsonl"]),
    default="csv",
    show_default=True,
    help="jsonl has each board and solution too.",
)
@numbering_option
@rules_options
@limits_options
def command(
    wanted: str,
    count: int,
    deals: tuple[str, ...],
    short: bool,
    format: str,
    numbering: str,
    rules: Rules,
    limits: Limits,
) -> None:
    """List winnable deals of a GRADE: easy, medium, hard or expert.

    The grade goes by how often a simple player wins. Deals that the limits leave undecided are passed over.

    \b
    Examples:
      fcq pick hard > hard.csv
      fcq pick easy --count 50 --game bakers_game --short --format jsonl
    """
    settings = Settings(
        rules=rules, limits=limits, numbering=numbering, goal="short" if short else "any", grade=True
    )
    ranges, summary = DealRanges.parse(",".join(deals), numbering), Summary()
    with ProgressBar(count, "Picking") as bar:
        picked = pick(wanted, ranges, settings, poll=lambda: bar.update(summary.done))
        print_report(_counted(islice(picked, count), summary), summary, Output(format), settings)
    if summary.done < count:
        found = f"only {plural(summary.done, f'{wanted} deal')}" if summary.done else f"no {wanted} deal"
        note(f"Found {found} in {ranges}. --deals can name more.")
        sys.exit(exits.INCOMPLETE)


def _counted(records: Iterator[Record], summary: Summary) -> Iterator[Record]:
    for record in records:
        summary.add([record.outcome])
        yield record
