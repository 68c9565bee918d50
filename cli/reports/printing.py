"""Printing results as they arrive, in the format asked for."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from fcq.cli import exits
from fcq.cli.reports.machine_readable import csv_report, json_report, jsonl_report
from fcq.cli.reports.text import text_report
from fcq.cli.terminal.interruption import Interruption
from fcq.cli.terminal.writing import note, plural, write
from fcq.solver.model.errors import InputError
from fcq.solver.model.outcome import Verdict
from fcq.solver.model.settings import Settings
from fcq.solver.results.record import Record
from fcq.solver.results.summary import Summary


@dataclass(frozen=True)
class Output:
    """How the user wants results shown."""

    format: str = "text"
    only: tuple[Verdict, ...] = ()
    summary: bool = False
    moves: bool | None = None
    notation: bool = False
    positions: bool = False
    added_fields: tuple[str, ...] = ()  # CSV names them in its header, even if no row follows

    def __post_init__(self) -> None:
        if self.notation or self.positions:
            flag = "--notation" if self.notation else "--positions"
            if self.format != "text" or self.summary or self.moves is False:
                raise InputError(
                    f"{flag} prints solutions as text, so not with --format, --summary or --no-moves"
                )

    @property
    def cells_vary(self) -> bool:
        """Whether each board was played with as few cells as would win it, and not with the game's own."""
        return "fewest_cells" in self.added_fields

    def shows(self, verdict: Verdict) -> bool:
        """Whether boards with this verdict are printed, so that a caller can skip making their records."""
        return not self.summary and (not self.only or verdict in self.only)


def html_report(records: Iterator[Record], summary: Summary, output: Output) -> Iterator[str]:
    from fcq.cli.reports.page.rendering import page_report  # kept out of start-up

    return page_report(records, summary, output)


FORMATS: dict[str, Callable[[Iterator[Record], Summary, Output], Iterator[str]]] = {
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
    Ctrl-C ends the report tidily before it goes on up.
    """
    output = replace(output, added_fields=settings.added_fields())
    with Interruption() as interruption:
        shown = (record for record in interruption.until(records) if output.shows(record.outcome.verdict))
        for text in FORMATS[output.format](iter(list(shown)) if output.summary else shown, summary, output):
            write(text)
        if output.format != "text":  # text has said so in its totals
            _note_unfinished(summary)
    return exits.for_results(summary)


def _note_unfinished(summary: Summary) -> None:
    for count, state in ((summary.pending, "pending"), (summary.count("failed"), "failed")):
        if count:
            note(f"{count:,} of {plural(summary.total, 'board')} {state}.")
