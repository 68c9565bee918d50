"""Solve a sample from a list of hard deals on one core, and work out what the whole list would cost.

LIST has a deal's number on each line. The mean time is the CPU time of `fcq solve`, less that of its start.
The worst is by the clock, which on an idle core is the same. The cost is that of giving each listed deal
these limits, so it does not cover settling those that stay undecided.
"""

import json
import random
import statistics
import sys
from pathlib import Path
from typing import Any

import click
from measuring import SOLVE, print_head, print_row, run

DEALS_A_RUN = 5000  # Linux takes 128 KiB in one argument


def read_list(path: Path) -> list[int]:
    try:
        return [int(word) for word in path.read_text().split()]
    except ValueError as error:
        raise click.UsageError(f"{path} is not a list of deal numbers: {error}") from None


def solve(deals: list[int], flags: list[object]) -> tuple[list[dict[str, Any]], float]:
    """The records, and the CPU seconds that they took."""
    start_up = run(*SOLVE, "--deals", 1, "--max-states", 1, "--format", "jsonl").seconds
    records, seconds = [], 0.0
    for first in range(0, len(deals), DEALS_A_RUN):
        listed = ",".join(map(str, deals[first : first + DEALS_A_RUN]))
        result = run(*SOLVE, "--deals", listed, *flags, "--format", "jsonl")
        records += map(json.loads, result.output.splitlines())
        seconds += max(result.seconds - start_up, 0)
    return records, seconds


@click.command(help=__doc__)
@click.argument("path", metavar="LIST", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--sample", type=click.IntRange(1), help="How many deals to draw.  [default: all]")
@click.option("--seed", default=1, show_default=True, help="Of the draw.")
@click.option("--up-to", type=click.IntRange(1), help="Leave out the deals with higher numbers.")
@click.option("--cells", default=4, show_default=True)
@click.option("--max-states", type=click.IntRange(1), help="For each deal.  [default: no limit]")
@click.option("--all-won", is_flag=True, help="Every listed deal can be won: exit 1 if one is called lost.")
def main(
    path: Path,
    *,
    sample: int | None,
    seed: int,
    up_to: int | None,
    cells: int,
    max_states: int | None,
    all_won: bool,
) -> None:
    listed = [deal for deal in read_list(path) if up_to is None or deal <= up_to]
    if not listed:
        raise click.UsageError(f"{path} has no deal to solve")
    deals = sorted(random.Random(seed).sample(listed, min(sample or len(listed), len(listed))))
    limit = ["--max-states", max_states] if max_states else []
    records, seconds = solve(deals, ["--freecells-num", cells, *limit])
    won, lost, undecided = (
        [record["deal"] for record in records if record["verdict"] == verdict]
        for verdict in ("solved", "unsolvable", "undecided")
    )
    lengths = [len(record["moves"]) for record in records if record["verdict"] == "solved"]
    mean_seconds = seconds / len(deals)
    row = {
        "List": f"`{path.name}`" + (f" to {up_to:,}" if up_to else ""),
        "Deals": f"{len(deals):,} of {len(listed):,}",
        "Won": f"{len(won):,}",
        "Lost": f"{len(lost):,}",
        "Undecided": f"{len(undecided):,}",
        "Decided, %": f"{100 * (len(won) + len(lost)) / len(deals):.1f}",
        "Mean states": f"{statistics.fmean(record['states'] for record in records):,.0f}",
        "Mean, s": f"{mean_seconds:.3f}",
        "Worst, s": f"{max(record['seconds'] for record in records):.2f}",
        "Median moves": f"{statistics.median_high(lengths):,}" if lengths else "-",
        "Most moves": f"{max(lengths):,}" if lengths else "-",
        "Whole list, CPU hours": f"{mean_seconds * len(listed) / 3600:,.2f}",
    }
    print_head(*row)
    print_row(row.values())
    if undecided:
        click.echo(f"\nUndecided: {','.join(map(str, undecided))}")
    if all_won and lost:
        sys.exit(f"Called lost, but listed as won: {','.join(map(str, lost))}")


if __name__ == "__main__":
    main()
