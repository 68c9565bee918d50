"""How the jobs and the workers stand, for people."""

from collections import Counter
from datetime import datetime
from typing import Any

from fcq.cli.flags import solving_flags
from fcq.cli.reports.phrases.subjects import boards_in_words, game_in_brief, passes_in_words
from fcq.cli.reports.status_json import COUNTS, Snapshot, workers_json
from fcq.cli.reports.text import totals
from fcq.cli.sizes import rough_size
from fcq.cli.terminal.folding import fold
from fcq.cli.terminal.table import table
from fcq.cli.terminal.writing import plural, printable
from fcq.workers import JobStatus


def status_text(snapshot: Snapshot) -> str:
    jobs = _in_full(snapshot.statuses[0], snapshot.sizes[0]) if snapshot.is_one_job else _job_table(snapshot)
    return jobs + _worker_table(workers_json(snapshot)) + _search_table(snapshot)


def _job_table(snapshot: Snapshot) -> str:
    if not snapshot.statuses:
        return "No jobs yet. Try: fcq submit --deals 1-100\n"
    rows = [["Job", "State", *map(str.capitalize, COUNTS), "Rate", "Time left", "Size"]]
    for status, size in zip(snapshot.statuses, snapshot.sizes, strict=True):
        counts = {"total": status.job.total} | status.summary.counts
        figures = (f"{counts[count]:,}" for count in COUNTS)
        rows.append(
            [status.job.name, status.state, *figures, *_pace(status), rough_size(size) if size else "-"]
        )
    return table(rows, "<<" + ">" * (len(COUNTS) + 3))


def _search_table(snapshot: Snapshot) -> str:
    rows = [["Long search", "Job", "Time", "States", "Memory", "Phase", "Worker"]]
    for status in snapshot.statuses:
        for work in status.in_hand:
            if work.search:
                seconds, states, memory, phase = work.search.progress
                figures = _roughly(seconds), f"{states:,}", rough_size(memory) if memory else "-"
                rows.append([work.search.board, work.job, *figures, phase, work.worker])
    return "\n" + table(rows, "<<>>><<") if rows[1:] else ""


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
                (work or "idle") + (", draining" if worker["draining"] else "")
                if worker["alive"]
                else "silent",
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


def _in_full(status: JobStatus, size: int | None) -> str:
    job = status.job
    lines = {
        "Job": job.name,
        "State": status.state + (", in a retry" if status.is_retrying else ""),
        "Boards": boards_in_words(job.subject),
        "Game": game_in_brief(job.subject.rules),
        "Options": solving_flags(job.settings),
        "Limits": passes_in_words(job.subject),
        "Priority": str(job.priority or ""),
        "Keeps": job.keep,
        "Size": rough_size(size) if size else "",
        "Rate": "{}, {} left".format(*_pace(status)) if status.rate else "",
    }
    for label, seconds in (("Submitted", status.submitted), ("Finished", status.finished)):
        if seconds:
            lines[label] = f"{datetime.fromtimestamp(seconds).astimezone():%Y-%m-%d %H:%M:%S %Z}"
    described = "".join(fold(printable(text), lead=f"{label:<11}") for label, text in lines.items() if text)
    return described + "\n" + totals(status.summary)
