"""Making one job of several, with the best that any of them knows of each board."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf

from fcq.solver.model.errors import argument
from fcq.solver.model.settings import OPTIONS, Settings
from fcq.workers.errors import JobError
from fcq.workers.job import Job
from fcq.workers.merging.choosing import Chooser
from fcq.workers.merging.spool import Spool
from fcq.workers.store import scripts
from fcq.workers.store.reading import Store
from fcq.workers.store.staging import StagedJob, publish


def merge(
    store: Store, jobs: Sequence[Job], name: str | None, progress: Callable[[int, int], None] | None
) -> Job:
    """Boards that none of them has a record for are pending, as in a job that was cancelled."""
    if not jobs:
        raise JobError("name the jobs to merge")
    jobs = [store.load(job.id) for job in jobs]  # with the limits of any retry since
    settings, job_id = _settings_for(jobs), uuid.uuid4().hex
    total, done = 2 * sum(job.total for job in jobs), 0  # each board is spooled, and then chosen

    def advance(boards: int) -> None:
        nonlocal done
        done += boards
        if progress:
            progress(done // 2, total // 2)

    with StagedJob(store, job_id, name or "") as staged, Spool(store, jobs) as spool:
        spool.fill(advance)
        chooser = Chooser(spool)
        for block in chooser.blocks(advance):
            staged.add_block(block.pack())
        for stored in spool.stored_boards():
            staged.add_board(stored)
        passes = sorted(
            {limits for job in jobs for limits in job.subject.passes},
            key=lambda limits: (limits.max_states or inf, limits.max_seconds or inf, limits.max_memory),
        )
        job = Job(
            id=job_id,
            name="",
            settings=replace(settings, limits=passes[-1]),
            keep="solutions" if all(job.keep == "solutions" for job in jobs) else "verdicts",
            files=spool.files,
            deals=spool.deals,
            first_kept=max(job.first_kept for job in jobs),
            earlier_limits=tuple(passes[:-1]),
            versions=tuple(sorted({version for _, version in spool.origins})),
        )
        staged.complete(
            job,
            state="done" if chooser.done == job.total else "cancelled",
            counters=chooser.counters(),
            hardest=chooser.hardest(),
            fields={"cursor": job.total, "finished": scripts.now(store.client)},
        )
        return publish(store, [staged])[0]


def _settings_for(jobs: Sequence[Job]) -> Settings:
    """Raises JobError, with what differs."""
    first = next((job for job in jobs if job.deals.total), jobs[0])  # only deals have a numbering
    ours = _what_must_agree(first)
    for job in jobs:
        for name, value in _what_must_agree(job).items():
            if value != ours[name]:
                words = [argument(name, each) for each in (ours[name], value)]
                if name in OPTIONS:
                    words = [("" if each else "no ") + argument(name) for each in (ours[name], value)]
                raise JobError(f"job {first.name} has " + words[0] + f", but job {job.name} has " + words[1])
    checked = [job.settings for job in jobs if job.settings.certify]
    return replace(
        first.settings,
        certify=bool(checked),
        certify_seconds=max([each.certify_seconds for each in checked], default=Settings.certify_seconds),
        certify_memory=max([each.certify_memory for each in checked], default=Settings.certify_memory),
    )


def _what_must_agree(job: Job) -> dict[str, object]:
    settings = job.settings
    numbering = {"numbering": settings.numbering} if job.deals.total else {}
    options = {name: name in settings.options for name in OPTIONS if name != "certify"}
    return {"game": settings.rules.game, **settings.rules.to_json(), **numbering, **options}
