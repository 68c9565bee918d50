"""Asking the queue how its jobs and its workers stand."""

from collections.abc import Sequence

from fcq.cli.queueing.hindrances import hindrance, local_hindrance
from fcq.cli.queueing.several import is_one_name
from fcq.cli.reports.status_json import Snapshot
from fcq.workers import Queue


def take_snapshot(queue: Queue, names: Sequence[str] = ()) -> Snapshot:
    """Of the jobs with these names or patterns, or else of all. Raises JobError."""
    left_out: list[str] = []
    jobs = queue.find(*names)
    statuses = list(map(queue.status, jobs)) or queue.statuses(lambda error: left_out.append(str(error)))
    sizes = [queue.size(status.job) for status in statuses]
    heartbeats = queue.workers()
    in_hand = queue.work_in_hand() if heartbeats else []
    snapshot = Snapshot(statuses, sizes, is_one_name(names, jobs), heartbeats, in_hand, None, left_out)
    if snapshot.is_running:
        job = jobs[0] if snapshot.is_one_job else None
        return snapshot._replace(warning=hindrance(queue, job) or local_hindrance(queue))
    return snapshot
