"""`fcq solve`: solve here and now, with no queue."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace

import click

from fcq.cli.inputs.selection import Inputs, Selection, open_inputs
from fcq.cli.options.output import output_options
from fcq.cli.options.solving import input_options, settings_options
from fcq.cli.reports.output import Output
from fcq.cli.reports.phrasing import name_in_words, search_in_words
from fcq.cli.reports.printing import print_report
from fcq.cli.terminal.progress import REDRAW_SECONDS, ProgressBar
from fcq.cli.terminal.writing import note
from fcq.solver.model.outcome import LONG_SECONDS, Outcome
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Settings
from fcq.solver.results.record import Record
from fcq.solver.results.summary import Summary
from fcq.solver.solving.solver import Solver

BATCH = 2000  # deals for one call into the kernel; it bounds the outcomes held in memory


@click.command("solve")
@input_options
@settings_options
@output_options
def solve_command(selection: Selection, settings: Settings, output: Output) -> None:
    """Solve boards or numbered deals here and now, on one core.

    BOARD is a file of one board or many, a folder of them, or - for standard input.

    \b
    Examples:
      fcq solve board.txt
      fcq solve --deals 617 --game bakers_game
      fcq solve --deals 1-32000 --only unsolvable
      fcq solve --deals 1-1000 --freecells-num 2 --max-seconds 1 --format csv
    """
    output.check(settings)
    with open_inputs(selection, settings, may_mix_rules=True) as inputs, ProgressBar(inputs.total) as bar:
        settings, summary = inputs.settings, Summary(inputs.total, subject=inputs.subject)
        run = _Run(settings, output, summary, bar)
        try:
            status = print_report(run.records(inputs), summary, output, settings)
        except KeyboardInterrupt:
            if run.long_search:
                note(f"Stopped in {run.long_search}.")
            raise
    sys.exit(status)


class _Run:
    """Solves everything and counts it in `summary`. Records are made only for boards that will be shown."""

    def __init__(self, settings: Settings, output: Output, summary: Summary, bar: ProgressBar) -> None:
        self._settings, self._output, self._summary, self._bar = settings, output, summary, bar
        self._solver = Solver(settings, poll=self._poll)
        self._source: str | None = None
        self._deals: Sequence[int] = ()
        self.long_search = ""  # in words, while there is one
        bar.detail = lambda: self.long_search

    def records(self, inputs: Inputs) -> Iterator[Record]:
        settings, summary = self._settings, self._summary
        for self._source, board in inputs.boards:
            outcome = self._solver_for(board.rules).solve(board)
            self._count([outcome])
            record = Record(self._solver.settings, outcome, source=self._source, given=board)
            summary.rank([record])
            yield record
        for start in range(0, inputs.deals.total, BATCH):
            self._deals = inputs.deals.numbers(start, start + BATCH)
            while deals := self._deals:
                outcomes = self._solver_for(settings.rules).solve_deals(deals, pause_after=REDRAW_SECONDS)
                self._count(outcomes)
                floor = summary.hardest_floor
                hard = [at for at, outcome in enumerate(outcomes) if (outcome.states or 0) > floor]
                summary.rank(Record(settings, outcomes[at], deal=deals[at]) for at in hard)
                for deal, outcome in zip(deals, () if self._output.summary else outcomes, strict=False):
                    if self._output.wants(outcome):
                        yield Record(settings, outcome, deal=deal)
                self._deals = deals[len(outcomes) :]

    def _solver_for(self, rules: Rules) -> Solver:
        if rules != self._solver.settings.rules:
            self._solver = Solver(replace(self._settings, rules=rules), poll=self._poll)
        return self._solver

    def _count(self, outcomes: list[Outcome]) -> None:
        self._summary.add(outcomes)
        self.long_search = ""
        self._bar.update(self._summary.done)

    def _poll(self) -> None:
        progress, batch = self._solver.progress(), self._solver.batch
        if progress and progress.seconds >= LONG_SECONDS:
            deal = self._deals[len(batch.outcomes)] if batch else None
            board = name_in_words(self._source, deal, self._settings.numbering)
            self.long_search = search_in_words(board, progress)
        self._bar.refresh()
