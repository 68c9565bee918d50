"""Reports for programs: JSON lines, JSON and CSV. Each yields its text piece by piece."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from fcq.cli.reports.output import Output
from fcq.cli.reports.phrasing import findings, rule_values
from fcq.cli.terminal.writing import printable
from fcq.solver.model.outcome import GRADES
from fcq.solver.model.rules import FIRST_RULES, RULES
from fcq.solver.model.settings import Settings
from fcq.solver.results.record import Record
from fcq.solver.results.summary import Spread, Subject, Summary

# A later rule's column goes after all the older columns.
LAST_RULES = tuple(name for name in RULES if name not in (*FIRST_RULES, "take_back"))
CSV_COLUMNS = (
    *("source", "deal", "numbering", "game", "verdict", "limit", "length", "states", "seconds", "version"),
    *("error", *FIRST_RULES),
)
_FLAG_COLUMNS = ("certified", *(name for name, rule in RULES.items() if isinstance(rule.default, bool)))


def jsonl_entries(records: Iterable[Record], summary: Summary, output: Output) -> str:
    return "".join([record.to_json_text() + "\n" for record in records])


def jsonl_report(
    entries: Iterator[str], summary: Summary, output: Output, settings: Settings
) -> Iterator[str]:
    yield from entries
    if output.summary:
        yield json.dumps(summary.to_json()) + "\n"


def json_entries(records: Iterable[Record], summary: Summary, output: Output) -> str:
    return ",\n".join([record.to_json_text() for record in records])


def json_report(
    entries: Iterator[str], summary: Summary, output: Output, settings: Settings
) -> Iterator[str]:
    if output.summary:
        yield json.dumps(summary.to_json()) + "\n"
        return
    yield '{"results": ['
    for number, text in enumerate(entries):
        yield (",\n" if number else "\n") + text
    yield f'\n], "summary": {json.dumps(summary.to_json())}}}\n'


def csv_entries(records: Iterable[Record], summary: Summary, output: Output) -> str:
    return "".join(csv_lines([_csv_row(record, output.columns or ()) for record in records]))


def csv_report(entries: Iterator[str], summary: Summary, output: Output, settings: Settings) -> Iterator[str]:
    if output.summary:
        totals = _flat_fields(summary)
        yield from csv_lines([*[totals] * output.has_header, totals.values()])
    else:
        yield from chain(csv_lines([output.columns or ()] * output.has_header), entries)


def csv_columns(subjects: Sequence[Subject], names_jobs: bool = False) -> tuple[str, ...]:
    """For the records of any of these. The header names them, even if no row follows."""
    added = list(dict.fromkeys(name for each in subjects for name in each.settings.added_fields()))
    is_certified = any(each.settings.certify for each in subjects)
    has_note = any(rules.caveat for each in subjects for rules in each.all_rules)
    last = (
        *["certified"] * is_certified,
        "take_back",
        *["job"] * names_jobs,
        *LAST_RULES,
        *["note"] * has_note,
    )
    return (*CSV_COLUMNS, *([*added, "notes"] if added else ()), *last)


def flat_subject(subject: Subject) -> dict[str, object]:
    """As CSV columns. A rule that is not the same for all the boards is left empty."""
    fields, every = subject.to_json(), [rule_values(rules) for rules in subject.all_rules]
    shared = {
        name: value if all(each[name] == value for each in every) else None
        for name, value in every[0].items()
    }
    return {
        "job": subject.job and as_spreadsheet_text(subject.job),
        **{name: json.dumps(value) if isinstance(value, bool) else value for name, value in shared.items()},
        "files": subject.files,
        "deals": subject.deals.brief() or None,
        "numbering": fields["numbering"],
        **fields["limits"],
        "passes": len(subject.passes),
    }


def with_last_columns(
    row: dict[str, object], subjects: Sequence[Subject], subject: Subject
) -> dict[str, object]:
    """With the last rules at the end, and then a note if any of the subjects has need of one."""
    caveats = {rules.caveat for rules in subject.all_rules} - {None}
    note = {"note": next(iter(caveats), None)} if "note" in csv_columns(subjects) else {}
    return dict(sorted(row.items(), key=lambda column: column[0] in LAST_RULES)) | note


def _flat_fields(summary: Summary) -> dict[str, object]:
    fields = replace(summary, subject=None).to_json()
    for kind in ("length", "time"):
        spread = fields.pop(f"{kind}_spread") or {}
        fields |= {f"{kind}_{name}": spread.get(name) for name in Spread._fields}
    fields["certified"] = fields.pop("certified")  # new columns go last
    del fields["grades"]
    fields |= {grade: (summary.grades or {}).get(grade) for grade in GRADES}
    if summary.subject:
        fields |= flat_subject(summary.subject) | {"version": summary.version}
        fields = with_last_columns(fields, [summary.subject], summary.subject)
    return {name: value for name, value in fields.items() if not isinstance(value, list)}


def _csv_row(record: Record, columns: Sequence[str]) -> Iterable[object]:
    fields = record.fields()
    fields.update(fields["rules"], length=record.shown.length)
    if extra := record.shown.extra:
        fields |= {name: json.dumps(value) for name, value in extra.items() if isinstance(value, bool)}
        fields["notes"] = "; ".join(findings(record))
    for name in _FLAG_COLUMNS:
        if name in fields:
            fields[name] = "true" if fields[name] else "false"
    for name in ("source", "error", "job", *(extra or ())):
        if isinstance(text := fields.get(name), str):
            fields[name] = as_spreadsheet_text(text)
    return map(fields.get, columns)


def as_spreadsheet_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text."""
    text = printable(text)
    return f"'{text}" if text != "-" and text.lstrip().startswith(("=", "+", "-", "@")) else text


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    line = io.StringIO()
    writer = csv.writer(line, lineterminator="\n")
    for row in rows:
        writer.writerow(row)
        yield line.getvalue()
        line.seek(0)
        line.truncate()
