"""The options that shape a report."""

import click

from fcq.cli.options.solving import auto_play_option, bundle
from fcq.cli.reports.output import Output
from fcq.cli.reports.printing import FORMATS
from fcq.solver.model.outcome import GRADES, VERDICTS


def _output(
    format: str,
    only: tuple[str, ...],
    summary: bool,
    moves: bool | None,
    notation: bool,
    positions: bool,
    auto_play: bool,
) -> Output:
    return Output(format, only, summary, moves, notation, positions, auto_play)


# Passes `output`, for `printing.print_report`.
output_options = bundle(
    "output",
    _output,
    click.option(
        "--format", type=click.Choice(list(FORMATS)), default="text", help="How to print the results."
    ),
    click.option(
        "--only",
        type=click.Choice([*VERDICTS, *GRADES]),
        multiple=True,
        help="List only boards with this verdict or grade.",
    ),
    click.option(
        "--summary", is_flag=True, help="Print the totals, the win rate and the hardest boards alone."
    ),
    click.option(
        "--moves/--no-moves",
        default=None,
        help="In text, show each solution, or a table.  [default: solutions for a few boards]",
    ),
    click.option("--notation", is_flag=True, help="Show each solution in standard notation: 4h 7a 26 ..."),
    click.option("--positions", is_flag=True, help="Show the position after each move."),
    auto_play_option,
)
