"""Changing the course of a job."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from fcq.solver.model.settings import Limits, Settings
from fcq.workers import migrations
from fcq.workers.errors import JobError
from fcq.workers.formats import block
from fcq.workers.job import FORMAT, Job, JobStatus, State
from fcq.workers.store import hardest, keys, scripts
from fcq.workers.store.keys import JobKeys
from fcq.workers.store.reading import Store

Action = Literal["pause", "resume", "cancel", "retry", "upgrade", "delete"]
Plan = tuple[Action, Mapping[str, Any]]  # steer.lua describes its fields


def steer(store: Store, job: Job, action: Action, *plan: str) -> tuple[State, str]:
    """Returns the job's state before and after. They are the same if there was nothing to do."""
    own = [*JobKeys.of(job.id), keys.JOBS, keys.NAMES, keys.TURNS]
    states = store.write(lambda: scripts.run(store.client, "steer", own, [job.id, action, *plan]))
    if not states:
        raise JobError(f"job {job.name} has been deleted")
    return states[0].decode(), states[1].decode()


def pause(store: Store, job: Job) -> bool:
    before, after = steer(store, job, "pause")
    return before != after


def resume(store: Store, job: Job) -> bool:
    before, after = steer(store, job, "resume")
    if before == "cancelled":
        before, after = _take_up(store, job, partial(_plan_of_resume, store))
    return before != after


def cancel(store: Store, job: Job) -> bool:
    was_retrying = store.status(job).is_retrying
    before, after = steer(store, job, "cancel")
    if was_retrying:  # the boards that it had not reached have their old records again
        hardest.rank_unsettled(store, job)
    return before != after


def retry(store: Store, job: Job, limits: Limits | None, checking: Settings) -> bool:
    """With no `limits`, it only checks losses. `checking` says whether to begin checking, and within what."""

    def plan_of(status: JobStatus) -> Plan:
        job, settings = status.job, status.job.settings
        if checking.certify:
            seconds, memory = checking.certify_seconds, checking.certify_memory
            settings = replace(settings, certify=True, certify_seconds=seconds, certify_memory=memory)
        if limits and status.unsettled:
            job, settings = replace(job, earlier_limits=job.subject.passes), replace(settings, limits=limits)
        return _plan_of_retry(store, status, replace(job, settings=settings, only_checks=not limits))

    before, after = _take_up(store, job, plan_of)
    if before == "running":
        raise JobError(f"job {job.name} is still running; retry it when it is done, or cancel it first")
    if before == "paused":
        raise JobError(f"job {job.name} is paused; resume it and let it finish, or cancel it first")
    return before != after


def upgrade(store: Store, job: Job) -> None:
    """Bring a job of an earlier release to today's format, unless that release is still at work on it."""
    with suppress(JobError):  # deleted meanwhile
        if (status := store.status(job)).format < FORMAT:
            _carry_out(store, status, "upgrade", {"fields": _stored(job)})


def _stored(job: Job) -> dict[str, str]:
    return {"spec": job.spec(), "format": str(FORMAT), "memory": str(job.settings.limits.max_memory)}


def _carry_out(store: Store, status: JobStatus, action: Action, plan: Mapping[str, Any]) -> tuple[State, str]:
    mixed = status.hardest if migrations.has_one_list_of_hardest(status.format) else {}
    misplaced = list(map(keys.hardest_member, hardest.unsettled_among(store, status.job, mixed)))
    text = json.dumps({**plan, "misplaced": misplaced, "revision": str(status.revision)})
    return steer(store, status.job, action, text)


def _take_up(store: Store, job: Job, plan_of: Callable[[JobStatus], Plan]) -> tuple[State, str]:
    """Start a job that has ended. Its plan comes from its results, so is made again if they change."""
    while (status := store.status(store.load(job.id))).state in ("done", "cancelled"):
        action, plan = plan_of(status)
        before, after = _carry_out(store, status, action, plan)
        if after != "changed":
            return before, after
    return status.state, status.state


def _plan_of_resume(store: Store, status: JobStatus) -> Plan:
    """A cancel keeps no list of what it gave up. That is the boards in no block, or else a retry."""
    job, end, gaps = status.job, 0, []
    if not status.summary.pending:
        return _plan_of_retry(store, status, job)
    for span, *_ in map(block.head_of, store.blocks(job, range(job.total), status.retries)):
        gaps += [keys.waiting_lease(range(end, span.start))] * (end < span.start)
        end = span.stop
    return "resume", {"waiting": gaps, "fields": _stored(job) | {"cursor": str(end)}}


def _plan_of_retry(store: Store, status: JobStatus, job: Job) -> Plan:
    """`job` has the settings of the new pass."""
    checks, fields = [], _stored(job) | {"retry_from": "0"}
    awaiting = {
        verdict: 0 if job.only_checks else status.counters.get(verdict, 0) for verdict in block.UNSETTLED
    }
    if job.settings.certify and status.unconfirmed:
        blocks = map(block.Block.unpack, store.blocks(job, range(job.total), status.retries))
        checks = [keys.span_member(each.span) for each in blocks if each.has_unconfirmed()]
        awaiting["unsolvable"], fields["memory"] = status.unconfirmed, str(job.memory_for_retry)
    fields |= {f"retry_{verdict}": str(count) for verdict, count in awaiting.items()}
    return "retry", {
        "checks": checks,
        "searches": bool(status.unsettled and not job.only_checks),
        "fields": fields,
    }
