"""The state of jobs and workers, as text and as JSON."""

from collections import Counter
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any, NamedTuple

from fcq.cli.flags import rough_size, solving_flags
from fcq.cli.reports.phrasing import boards_in_words, game_in_brief, passes_in_words
from fcq.cli.reports.text import totals
from fcq.cli.terminal.writing import fold, plural, printable, table
from fcq.solver.model.outcome import VERDICTS, Progress
from fcq.workers import JobStatus
from fcq.workers.job import Work
from fcq.workers.store.heartbeats import Heartbeat

COUNTS = ("total", *VERDICTS, "pending")


class Snapshot(NamedTuple):
    """The queue at one moment."""

    statuses: list[JobStatus]
    sizes: list[int | None]  # of those jobs, in bytes
    is_one_job: bool  # whether a job was asked for by name
    heartbeats: list[Heartbeat]
    in_hand: list[Work]
    warning: str | None  # what holds the running jobs up
    left_out: list[str]  # why, for each job that could not be read

    @property
    def is_running(self) -> bool:
        return any(status.state == "running" for status in self.statuses)


def status_json(snapshot: Snapshot) -> dict[str, Any]:
    jobs = list(map(job_json, snapshot.statuses, snapshot.sizes))
    described = jobs[0] if snapshot.is_one_job else {"jobs": jobs}
    return described | {"workers": workers_json(snapshot), "warning": snapshot.warning}


def workers_json(snapshot: Snapshot) -> list[dict[str, Any]]:
    return [_worker_json(heartbeat, snapshot.in_hand) for heartbeat in snapshot.heartbeats]


def job_json(status: JobStatus, size: int | None) -> dict[str, Any]:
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
        **job.subject.rules.in_record(),
        "submitted": _stamp(status.submitted),
        "finished": status.finished and _stamp(status.finished),
        "size": size,
        "priority": job.priority,
        "passes": list(map(asdict, job.subject.passes)),
        **{count: status.counters.get(count, 0) for count in ("certified", "refuted")},
        "checks_pending": status.checks_pending,
    }


def _worker_json(heartbeat: Heartbeat, in_hand: list[Work]) -> dict[str, Any]:
    worker = heartbeat.worker
    return vars(worker) | {
        "alive": heartbeat.is_alive,
        "last_seen": _stamp(heartbeat.seen),
        "seconds_ago": round(heartbeat.seconds_ago, 1),
        "work": [_work_json(work) for work in in_hand if work.worker == worker.name],
        "draining": heartbeat.is_draining,
    }


def _work_json(work: Work) -> dict[str, Any]:
    fields = {"job": work.job, "first": work.span.start + 1, "last": work.span.stop}
    if not work.search:
        return fields | dict.fromkeys(("board", *Progress._fields))
    progress = work.search.progress
    return (
        fields | {"board": work.search.board} | progress._asdict() | {"seconds": round(progress.seconds, 1)}
    )


def _stamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def status_text(snapshot: Snapshot) -> str:
    jobs = _in_full(snapshot.statuses[0], snapshot.sizes[0]) if snapshot.is_one_job else _job_table(snapshot)
    return (
        jobs
        + "".join(map(_checks, snapshot.statuses))
        + _worker_table(workers_json(snapshot))
        + _search_table(snapshot)
    )


def _checks(status: JobStatus) -> str:
    name, text = printable(status.job.name), ""
    if status.checks_pending:
        certified = status.counters.get("certified", 0)
        text += fold(f"{certified:,} certified, {status.checks_pending:,} to check", f"Losses of {name}: ")
    if refuted := status.counters.get("refuted"):
        text += fold(f"the checker won {plural(refuted, 'board')} called lost", f"WARNING for {name}: ")
    return text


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
