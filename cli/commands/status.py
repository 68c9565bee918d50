"""`fcq status`: how the jobs stand."""

import json
from datetime import UTC, datetime
from typing import Any

import click

from fcq.cli.queueing import open_queue, redis_option
from fcq.cli.terminal import note, plural, printable, write
from fcq.cli.text import totals
from fcq.solver.outcome import VERDICTS
from fcq.workers.job import JobStatus

COUNTS = ("total", *VERDICTS, "pending")


@click.command("status")
@click.argument("name", metavar="[JOB]", required=False)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="How to print it.",
)
@redis_option
def command(name: str | None, form: str, redis_url: str | None) -> None:
    """List all jobs, or describe one.

    \b
    Examples:
      fcq status
      fcq status sweep --format json
    """
    with open_queue(redis_url) as queue:
        jobs = queue.jobs(lambda error: note(f"Left out: {error}")) if name is None else [queue.job(name)]
        statuses = [queue.status(job) for job in jobs]
        if form == "json":
            described = list(map(_to_json, statuses))
            write(json.dumps({"jobs": described} if name is None else described[0]) + "\n")
        else:
            write(_table(statuses) if name is None else _in_full(statuses[0]))
        if any(status.state == "running" for status in statuses) and not queue.worker_count():
            if queue.server.is_shared:
                note("No worker is running; start one with `fcq worker`.")
            else:
                note("No worker is running just now; `fcq results JOB` sees a job through.")


def _to_json(status: JobStatus) -> dict[str, Any]:
    job, summary = status.job, status.summary.to_json()
    return {
        "name": job.name,
        "state": status.state,
        **{count: summary[count] for count in COUNTS},
        "keep": job.keep,
        "files": job.files,
        "deals": str(job.deals) or None,
        "numbering": job.settings.numbering,
        "game": job.settings.rules.game,
        "rules": job.settings.rules.to_json(),
        "limits": job.settings.to_json()["limits"],
        "submitted": _moment(status.submitted).isoformat(timespec="seconds"),
        "finished": status.finished and _moment(status.finished).isoformat(timespec="seconds"),
    }


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _table(statuses: list[JobStatus]) -> str:
    if not statuses:
        return "No jobs yet. Try: fcq submit --deals 1-100\n"
    rows = [["Job", "State", *map(str.capitalize, COUNTS)]]
    for job in map(_to_json, statuses):
        rows.append([printable(job["name"]), job["state"], *(f"{job[count]:,}" for count in COUNTS)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = "<<" + ">" * len(COUNTS)
    return "".join("  ".join(map("{:{}{}}".format, row, sides, widths)) + "\n" for row in rows)


def _in_full(status: JobStatus) -> str:
    job, described = status.job, _to_json(status)
    boards = [plural(job.files, "file")] if job.files else []
    if job.deals.total:
        boards.append(f"{job.settings.numbering} deals {job.deals}")
    lines = {
        "Job": printable(job.name),
        "State": status.state,
        "Boards": " and ".join(boards),
        "Game": f"{described['game']} ({_pairs(described['rules'])})",
        "Limits": _pairs(described["limits"]),
        "Keeps": job.keep,
    }
    for label, seconds in (("Submitted", status.submitted), ("Finished", status.finished)):
        if seconds:
            lines[label] = f"{_moment(seconds).astimezone():%Y-%m-%d %H:%M:%S %Z}"
    return "".join(f"{label:<11}{text}\n" for label, text in lines.items()) + "\n" + totals(status.summary)


def _pairs(fields: dict[str, Any]) -> str:
    return ", ".join(
        f"{name.replace('_', ' ')} {value}" for name, value in fields.items() if value is not None
    )
