"""The time of a hint over whole games, and the length of those games: python benchmarks/hints.py"""

import statistics
import time

import click
from measuring import print_head, print_row

from fcq.solver import deal, hint


@click.command()
@click.option("--first", default=70_000_001, show_default=True, help="The first deal.")
@click.option("--deals", default=20, show_default=True)
def main(first: int, deals: int) -> None:
    """Follow the hints from each deal to its win."""
    times = []
    for board in map(deal, range(first, first + deals)):
        while True:
            began = time.perf_counter()
            move = hint(board).move
            if not move:
                break
            times.append(1000 * (time.perf_counter() - began))
            board = board.play(move)
    print_head("Games", "Mean moves", "Median, ms", "Mean, ms", "99 in 100 within, ms")
    figures = statistics.median(times), statistics.mean(times), statistics.quantiles(times, n=100)[-1]
    print_row([deals, f"{len(times) / deals:.2f}", *(f"{figure:.1f}" for figure in figures)])


if __name__ == "__main__":
    main()
