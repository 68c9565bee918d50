"""How the jobs and the workers stand, for a program. The text is made from these fields too."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any, NamedTuple

from fcq.solver.model.outcome import VERDICTS
from fcq.solver.model.progress import Progress
from fcq.workers import JobStatus
from fcq.workers.jobs.work import Work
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
