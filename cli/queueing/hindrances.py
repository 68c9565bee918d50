"""Why a running job makes no progress, or less than it might."""

from fcq.workers import Job, Queue
from fcq.workers.jobs.job import FORMAT
from fcq.workers.worker.memory import MIB


def hindrance(queue: Queue, job: Job | None = None) -> str | None:
    """What keeps running jobs from going on, or this one from using all of its memory limit."""
    if trouble := queue.trouble():
        return f"Jobs are waiting: {trouble}."
    alive = [heartbeat.worker for heartbeat in queue.workers() if heartbeat.is_alive]
    if not alive and queue.server.is_shared:
        return f"No worker is running at {queue.server.address}; jobs wait until you start `fcq worker`."
    if (
        alive
        and all(worker.format < FORMAT for worker in alive)
        and (waiting := _running_in_this_format(queue, job))
    ):
        cure = "upgrade one" if queue.server.is_shared else "run `fcq stop`, and then `fcq results`"
        return f"Job {waiting.name} is waiting: every worker is of a release too old for it; {cure}."
    most = max((worker.memory for worker in alive), default=None)
    if job and most and most < job.settings.limits.max_memory:
        least = min(worker.memory for worker in alive)
        return (
            f"A worker has only {least // MIB:,} MiB for searches, less than --max-memory; "
            "a board that needs more is undecided there."
        )
    return None


def _running_in_this_format(queue: Queue, only: Job | None) -> Job | None:
    statuses = [queue.status(only)] if only else queue.statuses(lambda error: None)
    return next((each.job for each in statuses if each.state == "running" and each.format == FORMAT), None)


def local_hindrance(queue: Queue) -> str | None:
    if queue.server.is_shared or queue.worker_count():
        return None
    return "No worker is running just now; `fcq results JOB` sees a job through."
