"""Why a running job makes no progress, or less than it might."""

from fcq.workers import Job, Queue
from fcq.workers.worker.memory import MIB


def hindrance(queue: Queue, job: Job | None = None) -> str | None:
    """What keeps running jobs from going on, or this one from using all of its memory limit."""
    if trouble := queue.trouble():
        return f"Jobs are waiting: {trouble}."
    alive = [heartbeat.worker for heartbeat in queue.workers() if heartbeat.is_alive]
    if not alive and queue.server.is_shared:
        return f"No worker is running at {queue.server.address}; jobs wait until you start `fcq worker`."
    least = min((worker.memory for worker in alive), default=None)
    if job and least and least < job.settings.limits.max_memory:
        return (
            f"A worker has only {least // MIB:,} MiB for searches, less than --max-memory; "
            "a board that needs more is undecided there."
        )
    return None


def local_hindrance(queue: Queue) -> str | None:
    if queue.server.is_shared or queue.worker_count():
        return None
    return "No worker is running just now; `fcq results JOB` sees a job through."
