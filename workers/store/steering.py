"""Changing the course of a job."""

from dataclasses import replace
from typing import Literal

from fcq.solver.model.settings import Limits
from fcq.workers.errors import JobError
from fcq.workers.jobs.job import FORMAT, Job, State
from fcq.workers.store import hardest, keys, scripts
from fcq.workers.store.keys import JobKeys
from fcq.workers.store.reading import Store

Action = Literal["pause", "resume", "cancel", "retry", "delete"]


def steer(store: Store, job: Job, action: Action, *details: str) -> tuple[State, State]:
    """Returns the job's state before and after. They are the same if there was nothing to do."""
    own = [*JobKeys.of(job.id), keys.JOBS, keys.NAMES, keys.TURNS]
    states = store.write(lambda: scripts.run(store.client, "steer", own, [job.id, action, *details]))
    if not states:
        raise JobError(f"job {job.name} has been deleted")
    return states[0].decode(), states[1].decode()


def pause(store: Store, job: Job) -> bool:
    before, after = steer(store, job, "pause")
    return before != after


def resume(store: Store, job: Job) -> bool:
    before, after = steer(store, job, "resume")
    if before == "cancelled":
        raise JobError(f"job {job.name} was cancelled, and only a paused job can be resumed")
    return before != after


def cancel(store: Store, job: Job) -> bool:
    was_retrying = store.status(job).is_retrying
    before, after = steer(store, job, "cancel")
    if was_retrying:  # the boards that it had not reached have their old records again
        hardest.rank_unsettled(store, job)
    return before != after


def retry(store: Store, job: Job, limits: Limits) -> bool:
    job = store.load(job.id)  # it may have been retried since it was read
    spec = replace(
        job, settings=replace(job.settings, limits=limits), earlier_limits=job.subject.passes
    ).spec()
    # The first release kept one list of the hardest boards, whatever their verdicts.
    stale = hardest.unsettled_among(store, job, store.status(job).hardest)
    memory = str(limits.max_memory)
    before, after = steer(store, job, "retry", spec, str(FORMAT), memory, *map(keys.hardest_member, stale))
    if before == "running":
        raise JobError(f"job {job.name} is still running; retry it when it is done, or cancel it first")
    if before == "paused":
        raise JobError(f"job {job.name} is paused; resume it and let it finish, or cancel it first")
    return before != after
