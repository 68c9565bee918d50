"""Printing results as they arrive, in the format asked for."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from fcq.cli import exits
from fcq.cli.reports.machine_readable import (
    csv_columns,
    csv_entries,
    csv_report,
    json_entries,
    json_report,
    jsonl_entries,
    jsonl_report,
)
from fcq.cli.reports.output import Output
from fcq.cli.reports.text import text_entries, text_report
from fcq.cli.terminal.interruption import Interruption
from fcq.cli.terminal.writing import note, plural, write
from fcq.solver.model.settings import Settings
from fcq.solver.results.record import Record
from fcq.solver.results.summary import Subject, Summary

Listed = Record | str  # a record, or several that `Listing` has written out


class Format(NamedTuple):
    entries: Callable[[Iterable[Record], Summary, Output], str]  # of records that follow one another
    report: Callable[[Iterator[str], Summary, Output, Settings], Iterator[str]]


_IN_LINES = {
    "text": Format(text_entries, text_report),
    "jsonl": Format(jsonl_entries, jsonl_report),
    "json": Format(json_entries, json_report),
    "csv": Format(csv_entries, csv_report),
}
FORMATS = (*_IN_LINES, "html")


class Listing:
    """Picks the records that a report shows and writes them out. That can cost more than solving them."""

    def __init__(self, summary: Summary, output: Output, settings: Settings) -> None:
        if output.format == "csv" and not output.columns:
            output = replace(output, columns=csv_columns([summary.subject or Subject(settings)]))
        self.output, self._summary = output, Summary(summary.total, subject=summary.subject)

    def of(self, records: Iterable[Record]) -> list[Listed]:
        shown = [record for record in records if self.output.shows(record.outcome)]
        if self.output.auto_play:
            shown = [replace(record, auto_play=True) for record in shown]
        if shown and (form := _IN_LINES.get(self.output.format)):
            return [form.entries(shown, self._summary, self.output)]
        return [*shown]


def print_report(
    results: Iterable[Listed],
    summary: Summary,
    output: Output,
    settings: Settings,
    leftovers: Iterable[Listed] = (),
) -> int:
    """Print records and totals in constant memory, and return the exit status.

    `summary.total` is read first and the counts only after the last record, so `results` may be a generator
    that fills them in. It is always run to its end: with `output.summary`, pass one that yields nothing.
    Ctrl-C or SIGTERM ends the report tidily, with the `leftovers`, before it goes on up.
    """
    listing = Listing(summary, output, settings)
    with Interruption() as interruption:
        listed: Iterator[Any] = (
            each
            for result in chain(interruption.until(results), leftovers)
            for each in ([result] if isinstance(result, str) else listing.of([result]))
        )
        listed = iter(list(listed)) if output.summary else listed
        if output.format == "html":
            from fcq.cli.reports.page.rendering import page_report  # kept out of start-up

            texts = page_report(listed, summary, output, settings)
        else:
            texts = _IN_LINES[output.format].report(listed, summary, listing.output, settings)
        for text in texts:
            write(text)
        if output.format != "text":  # text has said so in its totals
            _note_unfinished(summary)
        if is_incomplete := output.may_lack_undecided and summary.count("undecided"):
            undecided = plural(summary.count("undecided"), "undecided board")
            note(f"The list may be incomplete: {undecided} may belong in it. --only undecided lists those.")
        if refuted := summary.counters["refuted"]:
            note(f"WARNING: the checker won {plural(refuted, 'board')} that the search called lost.")
            note("That is a fault in fcq. Please report it; `--only failed` lists the boards.")
    return exits.INCOMPLETE if is_incomplete else exits.for_results(summary)


def _note_unfinished(summary: Summary) -> None:
    for count, state in ((summary.pending, "pending"), (summary.count("failed"), "failed")):
        if count:
            note(f"{count:,} of {plural(summary.total, 'board')} {state}.")
