"""Asking the queue how its jobs and its workers stand."""

from fcq.cli.queueing.hindrances import hindrance, local_hindrance
from fcq.cli.reports.status_json import Snapshot
from fcq.workers import Queue


def take_snapshot(queue: Queue, name: str | None = None) -> Snapshot:
    """Of the job of that name, or else of all. Raises JobError."""
    left_out: list[str] = []
    job = None if name is None else queue.job(name)
    statuses = [queue.status(job)] if job else queue.statuses(lambda error: left_out.append(str(error)))
    heartbeats = queue.workers()
    in_hand = queue.work_in_hand() if heartbeats else []
    snapshot = Snapshot(statuses, job is not None, heartbeats, in_hand, None, left_out)
    if snapshot.is_running:
        return snapshot._replace(warning=hindrance(queue, job) or local_hindrance(queue))
    return snapshot
