"""Printing results as they arrive, in the format asked for."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from fcq.cli import exits
from fcq.cli.reports.machine_readable import csv_report, json_report, jsonl_report
from fcq.cli.reports.output import Output
from fcq.cli.reports.text import text_report
from fcq.cli.terminal.interruption import Interruption
from fcq.cli.terminal.writing import note, plural, write
from fcq.solver.model.settings import Settings
from fcq.solver.results.record import Record
from fcq.solver.results.summary import Summary

Format = Callable[[Iterator[Record], Summary, Output, Settings], Iterator[str]]


def html_report(
    records: Iterator[Record], summary: Summary, output: Output, settings: Settings
) -> Iterator[str]:
    from fcq.cli.reports.page.rendering import page_report  # kept out of start-up

    return page_report(records, summary, output, settings)


FORMATS: dict[str, Format] = {
    "text": text_report,
    "jsonl": jsonl_report,
    "json": json_report,
    "csv": csv_report,
    "html": html_report,
}


def print_report(records: Iterable[Record], summary: Summary, output: Output, settings: Settings) -> int:
    """Print records and totals in constant memory, and return the exit status.

    `summary.total` is read first and the counts only after the last record, so `records` may be a generator
    that fills them in. It is always run to its end: with `output.summary`, pass one that yields nothing.
    Ctrl-C or SIGTERM ends the report tidily before it goes on up.
    """
    with Interruption() as interruption:
        shown = (record for record in interruption.until(records) if output.shows(record.outcome))
        if output.auto_play:
            shown = (replace(record, auto_play=True) for record in shown)
        listed = iter(list(shown)) if output.summary else shown
        for text in FORMATS[output.format](listed, summary, output, settings):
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
