"""Run fcq beside Debian's fc-solve on six kinds of work, both at once on one core.

fcq's time is that of the whole command: start-up, dealing, search and replay. Where fc-solve stops at
2.9 million iterations, fcq stops at as many states. All rows take about seven minutes.
"""

import json
import re
from typing import NamedTuple

import click
from measuring import FCQ, SOLVE, print_head, print_row, run, side_by_side, summarise

LIMIT = 2_900_000
COMPLETE = f"-to 01ABCDE -sp r:tf -mi {LIMIT}"


class Work(NamedTuple):
    deals: int
    rules: str
    tuning: str  # the fastest flags found with which fc-solve gives true verdicts


WORK = {
    "4-cells": Work(200_000, "", "-l lg"),
    "3-cells": Work(8000, "--freecells-num 3", f"-l lg -ni {COMPLETE}"),
    "2-cells": Work(500, "--freecells-num 2", f"-l tea-for-two -ni {COMPLETE}"),
    "1-cell": Work(500, "--freecells-num 1", COMPLETE),
    "0-cells": Work(32_000, "--freecells-num 0", f"-to 0AB -sp r:tf -mi {LIMIT}"),
    "bakers": Work(4000, "-g bakers_game", COMPLETE),
}


def compare(name: str) -> None:
    deals, rules, tuning = WORK[name]
    peer_command = ["freecell-solver-range-parallel-solve", 1, deals, deals, *rules.split(), *tuning.split()]
    flags = ["--deals", f"1-{deals}", *rules.split(), "--max-states", LIMIT, "--summary", "--format", "json"]
    peer, result = side_by_side(peer_command, [*SOLVE, *flags])
    summary = json.loads(result.output)
    print_row(
        [
            f"{name}, {deals:,} deals",
            f"{peer.seconds:.1f}",
            f"{result.seconds:.2f}",
            f"{peer.seconds / result.seconds:.1f}",
            f"{peer.output.count('Intractable')}, {summary['undecided']}",
            f"{peer.peak_bytes / 1e6:,.0f}, {result.peak_bytes / 1e6:,.0f}",
        ]
    )


def compare_short(deals: int) -> None:
    boards = [run(FCQ, "deal", number).output for number in range(1, deals + 1)]
    peers = [run("fc-solve", "-l", "ve", "-opt", "-m", "-", stdin=board) for board in boards]
    length = sum(len(re.findall("^Move ", peer.output, re.MULTILINE)) for peer in peers) / deals
    summary, result = summarise("--deals", f"1-{deals}", "--short")
    print_head(f"Deals 1 to {deals}", "Mean moves", "CPU seconds")
    print_row(["`fc-solve -l ve -opt`", f"{length:.1f}", f"{sum(peer.seconds for peer in peers):.1f}"])
    print_row(["`fcq solve --short`", f"{summary['mean_length']:.1f}", f"{result.seconds:.1f}"])


@click.command(help=__doc__)
@click.argument("rows", nargs=-1, type=click.Choice(list(WORK)))
@click.option("--short", is_flag=True, help="Compare short solutions instead.")
def main(rows: tuple[str, ...], short: bool) -> None:
    if short:
        compare_short(100)
        return
    print_head("Work", "fc-solve, s", "fcq, s", "Ratio", "Undecided: fc-solve, fcq", "Peak MB: fc-solve, fcq")
    for name in rows or WORK:
        compare(name)


if __name__ == "__main__":
    main()
