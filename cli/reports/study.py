"""A row for each job of a study, in each format."""

import json
from collections.abc import Callable, Sequence

from fcq.cli.reports import phrasing
from fcq.cli.reports.machine_readable import as_spreadsheet_text, csv_lines, flat_subject, with_last_columns
from fcq.cli.terminal.writing import fold, table
from fcq.solver.model.outcome import VERDICTS
from fcq.solver.results.summary import Subject
from fcq.workers import JobStatus

_FIGURES = ("total", *VERDICTS, "pending", "certified", "win_rate", "win_rate_low", "win_rate_high")


def study_rows(statuses: Sequence[JobStatus]) -> tuple[list[list[str]], str, dict[str, str]]:
    """The header and the rows in words; each column's side; and what all the jobs share, by its label."""
    jobs, summaries = [each.job for each in statuses], [each.summary for each in statuses]
    rules = [phrasing.rule_values(job.subject.rules) for job in jobs]
    varying = phrasing.varying_rules([job.subject.rules for job in jobs])
    columns = {"Job": [job.name for job in jobs]}
    columns |= {phrasing.rule_title(name): [str(each[name]) for each in rules] for name in varying}
    sides = "<" * len(columns)
    counts = {"Total": [job.total for job in jobs]}
    counts |= {
        name.capitalize(): [each.counts[name] for each in summaries] for name in (*VERDICTS, "pending")
    }
    counts["Certified"] = [each.counters["certified"] for each in summaries]
    for title, column in counts.items():
        if any(column) or title.lower() in VERDICTS[:3]:
            columns[title] = [f"{count:,}" for count in column]
    columns["Win rate"], columns["95% interval"] = map(
        list, zip(*map(phrasing.rate_cells, summaries), strict=True)
    )
    sides += ">" * (len(columns) - len(sides))

    same = (name for name in rules[0] if len({each[name] for each in rules}) == 1)
    shared = {"Rules": phrasing.rules_in_brief({name: rules[0][name] for name in same})}
    described: dict[str, Callable[[Subject], str]] = {
        "Boards": phrasing.boards_in_words,
        "Limits": phrasing.passes_in_words,
    }
    if any(job.subject.rules.caveat or job.settings.fewest_cells for job in jobs):
        described["Note"] = _note
    for title, words in described.items():
        column_words = [words(job.subject) for job in jobs]
        if len(set(column_words)) == 1:
            shared[title] = column_words[0]
        else:
            columns[title], sides = column_words, sides + "<"
    return [list(columns), *map(list, zip(*columns.values(), strict=True))], sides, shared


def _note(subject: Subject) -> str:
    return ", ".join(
        filter(None, [subject.rules.caveat, "with the fewest cells" * subject.settings.fewest_cells])
    )


def _text(statuses: Sequence[JobStatus]) -> str:
    rows, sides, shared = study_rows(statuses)
    return (
        table(rows, sides)
        + "\n"
        + "".join(fold(text, f"{label}: ") for label, text in shared.items() if text)
    )


def _figures(status: JobStatus) -> dict[str, object]:
    fields = status.summary.to_json()
    return {name: fields[name] for name in _FIGURES} | {"state": status.state}


def _csv(statuses: Sequence[JobStatus]) -> str:
    rows, subjects = [], [status.job.subject for status in statuses]
    for status in statuses:
        job = status.job
        row = (
            {"name": as_spreadsheet_text(job.name)}
            | phrasing.rule_values(job.subject.rules)
            | _figures(status)
        )
        row |= {name: value for name, value in flat_subject(job.subject).items() if name != "job"}
        rows.append(with_last_columns(row, subjects, job.subject))
    return "".join(csv_lines([rows[0].keys(), *(row.values() for row in rows)]))


def _json_row(status: JobStatus) -> str:
    subject = status.job.subject.to_json()
    return json.dumps({"name": subject.pop("job")} | subject | _figures(status))


def _html(statuses: Sequence[JobStatus]) -> str:
    from fcq.cli.reports.page.study import study_page  # kept out of start-up

    return study_page(statuses, *study_rows(statuses))


FORMATS: dict[str, Callable[[Sequence[JobStatus]], str]] = {
    "text": _text,
    "csv": _csv,
    "json": lambda statuses: '{"jobs": [\n' + ",\n".join(map(_json_row, statuses)) + "\n]}\n",
    "jsonl": lambda statuses: "".join(_json_row(status) + "\n" for status in statuses),
    "html": _html,
}
