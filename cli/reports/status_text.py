"""How the jobs and the workers stand, for people."""

from collections import Counter
from datetime import datetime
from typing import Any

from fcq.cli.flags import limit_flags, solving_flags
from fcq.cli.reports.status_json import COUNTS, Snapshot, job_json, workers_json
from fcq.cli.reports.text import totals
from fcq.cli.terminal.folding import fold
from fcq.cli.terminal.table import table
from fcq.cli.terminal.writing import plural, printable
from fcq.workers import JobStatus

LISTED_DEALS = 200  # characters


def status_text(snapshot: Snapshot) -> str:
    jobs = _in_full(snapshot.statuses[0]) if snapshot.is_one_job else _job_table(snapshot.statuses)
    return jobs + _worker_table(workers_json(snapshot))


def _job_table(statuses: list[JobStatus]) -> str:
    if not statuses:
        return "No jobs yet. Try: fcq submit --deals 1-100\n"
    rows = [["Job", "State", *map(str.capitalize, COUNTS), "Rate", "Time left"]]
    for status in statuses:
        job = job_json(status)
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
        "Options": solving_flags(job.settings),
        "Limits": limit_flags(job.settings.limits),
        "Keeps": job.keep,
        "Rate": "{}, {} left".format(*_pace(status)) if status.rate else "",
    }
    for label, seconds in (("Submitted", status.submitted), ("Finished", status.finished)):
        if seconds:
            lines[label] = f"{datetime.fromtimestamp(seconds).astimezone():%Y-%m-%d %H:%M:%S %Z}"
    described = "".join(fold(printable(text), lead=f"{label:<11}") for label, text in lines.items() if text)
    return described + "\n" + totals(status.summary)


def _pairs(fields: dict[str, Any]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in fields.items())
