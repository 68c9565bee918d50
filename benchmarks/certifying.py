"""Find losses and give each to the checker at its default limits, on one core.

With LIST, the deals are drawn from it. Otherwise each game's are the first losses among its numbered deals.
The search stops at 5 million states. The times are the checker's alone.
"""

import itertools
import random
import statistics
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import click
from hard_deals import read_list
from measuring import print_head, print_row

from fcq.solver import Limits, Record, Rules, checker, deal, solve
from fcq.solver.model.games import GAMES

LIMITS = Limits(max_states=5_000_000)
MOST_DEALS = 20_000  # of a game, in which to look for losses


def losses_among(deals: Iterable[int], rules: Rules) -> Iterator[Record]:
    records = (solve(deal(number, rules), LIMITS) for number in deals)
    return (record for record in records if record.verdict == "unsolvable")


def measure(name: str, losses: Iterable[Record], max_seconds: float) -> None:
    findings, seconds = [], []
    for record in losses:
        began = time.process_time()
        findings.append(checker.check(checker.read_claim(record.to_json()), max_seconds))
        seconds.append(time.process_time() - began)
        if findings[-1].status == "refuted":
            raise click.ClickException(f"the checker won a board that was called lost:\n{record.board}")
    if findings:
        certified = sum(finding.status == "confirmed" for finding in findings)
        positions = statistics.fmean(finding.positions for finding in findings)
        times = (statistics.median(seconds), statistics.fmean(seconds), max(seconds))
        print_row([name, len(findings), certified, f"{positions:,.0f}", *(f"{each:.2f}" for each in times)])


@click.command(help=__doc__)
@click.argument("path", metavar="[LIST]", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--cells", default=4, show_default=True, help="With LIST.")
@click.option("--seed", default=1, show_default=True, help="Of the draw from LIST.")
@click.option("--game", "games", multiple=True, type=click.Choice(list(GAMES)), help="[default: all]")
@click.option("--losses", default=20, show_default=True, help="How many to check, for each row.")
@click.option("--max-seconds", default=checker.DEFAULT_SECONDS, show_default=True, help="For each check.")
def main(
    path: Path | None, *, cells: int, seed: int, games: tuple[str, ...], losses: int, max_seconds: float
) -> None:
    print_head("Deals", "Losses", "Certified", "Mean positions", "Median, s", "Mean, s", "Worst, s")
    if path:
        listed = read_list(path)
        random.Random(seed).shuffle(listed)
        rows = {f"`{path.name}`": losses_among(listed, Rules(cells=cells))}
    else:
        rows = {game: losses_among(range(1, MOST_DEALS + 1), Rules.of(game)) for game in games or GAMES}
    for name, found in rows.items():
        measure(name, itertools.islice(found, losses), max_seconds)


if __name__ == "__main__":
    main()
