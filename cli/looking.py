"""Opening the queue, and taking a look at it: its jobs, its workers and what holds them up."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from fcq.cli.reports.status import Snapshot
from fcq.cli.terminal.writing import note
from fcq.solver.machine import MIB
from fcq.workers import Job, Queue, connect
from fcq.workers.connection import connect_briefly
from fcq.workers.job import FORMAT


def open_queue(url: str | None) -> AbstractContextManager[Queue]:
    return connect(url, notify=note)


def open_queue_briefly(url: str | None, *, needs_redis: bool = False) -> AbstractContextManager[Queue]:
    """For a command that is over in a moment."""
    return connect_briefly(url, note, needs_redis=needs_redis)


def hindrance(queue: Queue, job: Job | None = None) -> str | None:
    """What keeps running jobs from going on, or this one from using all of its memory limit."""
    if trouble := queue.trouble():
        return f"Jobs are waiting: {trouble}."
    alive = [heartbeat.worker for heartbeat in queue.workers() if heartbeat.is_alive]
    if not alive and queue.server.is_shared:
        return f"No worker is running at {queue.server.address}; jobs wait until you start `fcq worker`."
    are_too_old = bool(alive) and all(worker.format < FORMAT for worker in alive)
    if are_too_old and (waiting := _running_in_this_format(queue, job)):
        cure = "upgrade one" if queue.server.is_shared else "run `fcq stop`, and then `fcq results`"
        return f"Job {waiting.name} is waiting: every worker is of a release too old for it; {cure}."
    most = max((worker.memory for worker in alive), default=None)
    if job and most and not job.only_checks and most < job.settings.limits.max_memory:
        least = min(worker.memory for worker in alive)
        size = f"{least // MIB:,} MiB for searches, less than --max-memory"
        return f"A worker has only {size}; a board that needs more is undecided there."
    if job and most and job.only_checks and most < job.settings.certify_memory:
        size = f"{most // MIB:,} MiB for checks, less than --certify-memory"
        return f"No worker has more than {size}; a loss that needs more stays uncertified."
    return None


def _running_in_this_format(queue: Queue, only: Job | None) -> Job | None:
    statuses = [queue.status(only)] if only else queue.statuses(lambda error: None)
    return next((each.job for each in statuses if each.state == "running" and each.format == FORMAT), None)


def is_one_name(names: Sequence[str], jobs: Sequence[Job]) -> bool:
    """A pattern gets the form for several jobs however many it fits, so that a script can rely on it."""
    return [job.name for job in jobs] == list(names)[:1] and len(names) == 1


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
        idle = "No worker is running just now; `fcq results JOB` sees a job through."
        return snapshot._replace(warning=hindrance(queue, job) or (None if queue.worker_count() else idle))
    return snapshot
