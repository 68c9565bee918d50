"""`fcq status`: how the jobs and the workers stand."""

import json
import sys
import time
from collections import Counter
from datetime import UTC, datetime
from typing import Any

import click

from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.following import describe_limits, hindrance, visit_queue
from fcq.cli.reports.text import totals
from fcq.cli.terminal.folding import fold
from fcq.cli.terminal.table import table
from fcq.cli.terminal.writing import note, plural, printable, write
from fcq.solver.model.outcome import VERDICTS
from fcq.solver.model.settings import Settings
from fcq.workers import JobStatus, Queue, ServerError
from fcq.workers.store.heartbeats import Heartbeat

COUNTS = ("total", *VERDICTS, "pending")
WATCH_SECONDS = 2
LISTED_DEALS = 200  # characters


@click.command("status")
@click.argument("name", metavar="[JOB]", required=False)
@click.option("--watch", is_flag=True, help="Show it again every two seconds; for JOB, until that stops.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="How to print it.",
)
@redis_option
def command(name: str | None, watch: bool, form: str, redis_url: str | None) -> None:
    """List all jobs and workers, or describe one job.

    \b
    Examples:
      fcq status
      fcq status sweep --watch
      fcq status sweep --format json
    """
    is_running = _show(redis_url, name, form, watch)
    while watch and (is_running or name is None):
        time.sleep(WATCH_SECONDS)
        try:
            is_running = _show(redis_url, name, form, watch)
        except ServerError as error:
            note(f"Trying again: {error}")


def _show(url: str | None, name: str | None, form: str, watch: bool) -> bool:
    """Returns whether any job that was shown is running."""
    with visit_queue(url) as queue:
        remarks: list[str | None] = []
        job = None if name is None else queue.job(name)
        shown = (
            [queue.status(job)] if job else queue.statuses(lambda error: remarks.append(f"Left out: {error}"))
        )
        sightings = queue.workers()
        in_hand = queue.work_in_hand() if sightings else []
        workers = [_worker_json(sighting, in_hand) for sighting in sightings]
        is_running = any(status.state == "running" for status in shown)
        waiting = (hindrance(queue, job) or _local_hindrance(queue)) if is_running else None
    if form == "json":
        described = _job_json(shown[0]) if job else {"jobs": list(map(_job_json, shown))}
        write(json.dumps(described | {"workers": workers, "warning": waiting}) + "\n")
    else:
        if watch and sys.stdout.isatty():
            click.clear()
        text = (_in_full(shown[0]) if job else _job_table(shown)) + _worker_table(workers)
        write(text + ("\n" if watch else ""))
    for remark in filter(None, [*remarks, waiting]):
        note(remark)
    return is_running


def _local_hindrance(queue: Queue) -> str | None:
    if queue.server.is_shared or queue.worker_count():
        return None
    return "No worker is running just now; `fcq results JOB` sees a job through."


def _job_json(status: JobStatus) -> dict[str, Any]:
    job, summary = status.job, status.summary.to_json()
    return {
        "name": job.name,
        "state": status.state,
        **{count: summary[count] for count in COUNTS},
        "rate": status.rate and float(f"{status.rate:.4g}"),
        "seconds_left": status.seconds_left and round(status.seconds_left, 1),
        "keep": job.keep,
        "files": job.files,
        "deals": str(job.deals) or None,
        **job.settings.to_json(),
        "game": job.settings.rules.game,
        "rules": job.settings.rules.to_json(),
        "submitted": _stamp(status.submitted),
        "finished": status.finished and _stamp(status.finished),
    }


def _worker_json(sighting: Heartbeat, in_hand: list[tuple[str, str, range]]) -> dict[str, Any]:
    worker = sighting.worker
    return vars(worker) | {
        "alive": sighting.is_alive,
        "last_seen": _stamp(sighting.seen),
        "seconds_ago": round(sighting.seconds_ago, 1),
        "work": [
            {"job": job, "first": span.start + 1, "last": span.stop}
            for holder, job, span in in_hand
            if holder == worker.name
        ],
    }


def _stamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def _job_table(statuses: list[JobStatus]) -> str:
    if not statuses:
        return "No jobs yet. Try: fcq submit --deals 1-100\n"
    rows = [["Job", "State", *map(str.capitalize, COUNTS), "Rate", "Time left"]]
    for status in statuses:
        job = _job_json(status)
        rows.append([job["name"], job["state"], *(f"{job[count]:,}" for count in COUNTS), *_pace(status)])
    return table(rows, "<<" + ">" * (len(COUNTS) + 2))


def _worker_table(workers: list[dict[str, Any]]) -> str:
    rows = [["Host", "Process", "Version", "Slots", "Memory", "Last seen", "Work"]]
    for worker in workers:
        chunks = Counter(chunk["job"] for chunk in worker["work"])
        work = ", ".join(f"{job} ({plural(count, 'chunk')})" for job, count in chunks.items())
        rows.append(
            [
                *(str(worker[field]) for field in ("host", "pid", "version", "concurrency")),
                f"{worker['memory'] / (1 << 30):.1f} GiB",
                f"{_roughly(worker['seconds_ago'])} ago",
                (work or "idle") if worker["alive"] else "silent",
            ]
        )
    return "\n" + table(rows, "<><>>><") if workers else ""


def _pace(status: JobStatus) -> tuple[str, str]:
    if not status.rate or status.seconds_left is None:
        return "-", "-"
    return f"{status.rate:,.{0 if status.rate >= 10 else 2}f}/s", _roughly(status.seconds_left)


def _roughly(seconds: float) -> str:
    for unit, size in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.0f} s"


def _in_full(status: JobStatus) -> str:
    job, rules = status.job, status.job.settings.rules
    boards = [plural(job.files, "file")] if job.files else []
    if deals := str(job.deals):
        listed = deals if len(deals) <= LISTED_DEALS else deals[:LISTED_DEALS].rpartition(",")[0] + ",..."
        boards.append(f"{job.settings.numbering} deals {listed}")
    lines = {
        "Job": job.name,
        "State": status.state + (", in a retry" if status.is_retrying else ""),
        "Boards": " and ".join(boards),
        "Game": f"{rules.game} ({_pairs(rules.to_json())})",
        "Options": _options(job.settings),
        "Limits": describe_limits(job.settings.limits),
        "Keeps": job.keep,
        "Rate": "{}, {} left".format(*_pace(status)) if status.rate else "",
    }
    for label, seconds in (("Submitted", status.submitted), ("Finished", status.finished)):
        if seconds:
            lines[label] = f"{datetime.fromtimestamp(seconds).astimezone():%Y-%m-%d %H:%M:%S %Z}"
    described = "".join(fold(printable(text), lead=f"{label:<11}") for label, text in lines.items() if text)
    return described + "\n" + totals(status.summary)


def _options(settings: Settings) -> str:
    """As they would be typed."""
    asked = {
        settings.goal: settings.goal != "any",
        "fewest-cells": settings.fewest_cells,
        "single-card": settings.single_card,
        "grade": settings.grade,
    }
    return " ".join(f"--{flag}" for flag, is_on in asked.items() if is_on)


def _pairs(fields: dict[str, Any]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in fields.items())
