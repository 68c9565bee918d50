"""`fcq solve`: solve here and now, with no queue."""

import heapq
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import click

from fcq.cli.inputs.selection import Selection, open_inputs
from fcq.cli.options.output import output_options
from fcq.cli.options.solving import concurrency_option, input_options, settings_options, shard_option
from fcq.cli.pool import Pool, Tell
from fcq.cli.reports.output import Output
from fcq.cli.reports.phrasing import name_in_words, search_in_words
from fcq.cli.reports.printing import Listed, Listing, print_report
from fcq.cli.terminal.progress import REDRAW_SECONDS, ProgressBar
from fcq.cli.terminal.writing import note
from fcq.solver.model.outcome import LONG_SECONDS
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Settings
from fcq.solver.model.shards import Shard
from fcq.solver.results.record import Record
from fcq.solver.results.summary import HARDEST_SHOWN, Summary
from fcq.solver.solving.solver import Solver

BATCH = 2000  # deals for one call into the kernel; it bounds the outcomes held in memory
Part = tuple[Summary, list[Listed]]  # of a report


@click.command("solve")
@input_options
@shard_option
@settings_options
@concurrency_option
@output_options
def solve_command(
    selection: Selection, shard: Shard | None, settings: Settings, concurrency: int | None, output: Output
) -> None:
    """Solve boards or numbered deals here and now.

    BOARD is a file of one board or many, a folder of them, or - for standard input.

    \b
    Examples:
      fcq solve board.txt
      fcq solve --deals 617 --game bakers_game
      fcq solve --deals 1-32000 --only unsolvable
      fcq solve --deals 1-1000 --freecells-num 2 --max-seconds 1 --format csv
    """
    output.check(settings)
    with (
        open_inputs(selection, settings, may_mix_rules=True, shard=shard) as inputs,
        ProgressBar(inputs.total) as bar,
    ):
        settings, summary = inputs.settings, Summary(inputs.total, subject=inputs.subject)
        solving = partial(_Solving, settings, Listing(summary, output, settings))
        with Pool(solving, inputs.slices(), concurrency, bar) as pool:
            bar.count = lambda: pool.done
            results, leftovers = (_counted(parts, summary) for parts in (pool.results(), pool.leftovers()))
            try:
                status = print_report(results, summary, output, settings, leftovers)
            except KeyboardInterrupt:
                if pool.long_search:
                    note(f"Stopped in {pool.long_search}.")
                raise
    sys.exit(status)


def _counted(parts: Iterable[Part], summary: Summary) -> Iterator[Listed]:
    for counted, listed in parts:
        summary.include(counted)
        yield from listed


class _Solving:
    """A pool's work. Of deals, records are made only for the hardest and for those that will be shown."""

    def __init__(self, settings: Settings, listing: Listing, tell: Tell) -> None:
        self._settings, self._listing, self._tell = settings, listing, tell
        self._solver = Solver(settings, poll=self._poll)
        self._source: str | None = None
        self._deals: Sequence[int] = ()

    def __call__(self, items: Sequence[Any]) -> Iterator[tuple[int, Part]]:
        if isinstance(items[0], int):
            yield from self._solve_deals(items)
            return
        for self._source, board in items:
            solver = self._solver_for(board.rules)
            record = Record(solver.settings, solver.solve(board), source=self._source, given=board)
            counted = Summary(hardest=[record])
            counted.add([record.outcome])
            yield 1, (counted, self._listing.of([record]))

    def _solve_deals(self, deals: Sequence[int]) -> Iterator[tuple[int, Part]]:
        settings, output, self._source = self._settings, self._listing.output, None
        while deals:
            self._deals = deals[:BATCH]
            outcomes = self._solver_for(settings.rules).solve_deals(self._deals, pause_after=REDRAW_SECONDS)
            states = [outcome.states or 0 for outcome in outcomes]
            hardest = heapq.nlargest(HARDEST_SHOWN, range(len(states)), key=states.__getitem__)
            counted = Summary(hardest=[Record(settings, outcomes[at], deal=deals[at]) for at in hardest])
            counted.add(outcomes)
            solved = zip(deals, () if output.summary else outcomes, strict=False)
            records = [
                Record(settings, outcome, deal=deal) for deal, outcome in solved if output.wants(outcome)
            ]
            yield len(outcomes), (counted, self._listing.of(records))
            deals = deals[len(outcomes) :]

    def _solver_for(self, rules: Rules) -> Solver:
        if rules != self._solver.settings.rules:
            self._solver = Solver(replace(self._settings, rules=rules), poll=self._poll)
        return self._solver

    def _poll(self) -> None:
        progress, batch, words = self._solver.progress(), self._solver.batch, ""
        if progress and progress.seconds >= LONG_SECONDS:
            deal = self._deals[len(batch.outcomes)] if batch else None
            words = search_in_words(name_in_words(self._source, deal, self._settings.numbering), progress)
        self._tell(words)
