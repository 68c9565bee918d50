"""Adding a job from an export file, which is checked like any other input."""

import uuid
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from fcq.workers.formats import block, stored_board
from fcq.workers.formats.export_file import BLOCKS, BOARDS, MANIFEST, ExportFile, opened, require
from fcq.workers.jobs.job import Job
from fcq.workers.store.reading import Store
from fcq.workers.store.staging import StagedJob, publish
from fcq.workers.transfer.checking import Progress, checked_blocks

MAX_GAPS = 1 << 14  # a job has about one for each core that is working on it


def import_job(store: Store, path: Path, name: str | None = None, progress: Progress | None = None) -> Job:
    """Add a file's job as a new one, after checking every board and replaying every solution."""
    with opened(path) as file:
        manifest = file.manifest
        job = Job.from_spec(
            manifest.spec, manifest.format, name or manifest.name, uuid.uuid4().hex, is_new=True
        )
        return _load(store, file, job, checked_blocks(file, job, progress), {})


def restore(store: Store, path: Path) -> Job:
    """Bring back a job that fcq saved for itself, unless it is there. Its checksums replace the replay."""
    with opened(path) as file:
        manifest = file.manifest
        if manifest.id in store.ids():
            return store.load(manifest.id)
        name = manifest.name
        if store.id_of(name):
            name = f"{name[:100]}-{manifest.id[:8]}"
        job = Job.from_spec(manifest.spec, manifest.format, name, manifest.id)
        return _load(store, file, job, file.items(BLOCKS, block.MAX_BYTES), {"added": manifest.added})


def _load(store: Store, file: ExportFile, job: Job, blocks: Iterable[bytes], fields: dict[str, float]) -> Job:
    manifest = file.manifest
    gaps, progress = _remaining_work(file, job)
    times = {"submitted": manifest.submitted, "finished": manifest.finished}
    with StagedJob(store, job.id, job.name) as staged:
        for stored in file.items(BOARDS, stored_board.MAX_BYTES):
            staged.add_board(stored)
        for data in blocks:
            staged.add_block(data, _awaits_check(data, job, manifest.retry_from))
        staged.complete(
            job,
            state=manifest.state,
            unsolved=gaps,
            counters=manifest.counts,
            hardest=dict(manifest.hardest),
            fields={**fields, **progress, **{name: at for name, at in times.items() if at is not None}},
        )
        return publish(store, [staged])[0]


def _awaits_check(data: bytes, job: Job, retry_from: int | None) -> bool:
    is_ahead = retry_from is not None and block.head_of(data).span.start >= retry_from
    return is_ahead and job.settings.certify and bool(block.Block.unpack(data).open_offsets(certify=True))


def _remaining_work(file: ExportFile, job: Job) -> tuple[list[range], dict[str, int]]:
    """The gaps that are left to solve, and the job's fields that say how far it has come.

    It goes by sizes and block heads alone, so that a file past the limits is refused before the slow work.
    """
    files = 0
    for files, _ in enumerate(file.items(BOARDS, stored_board.MAX_BYTES), 1):
        require(files <= job.files, "it holds more boards than it says")
    require(files == job.files, "it holds fewer boards than it says")

    state, retry_from = file.manifest.state, file.manifest.retry_from
    is_first_pass = retry_from is None and state != "cancelled"  # or else what has no record was given up
    end, gaps, requeued = 0, list[range](), Counter[str]()
    has_checks = False
    unplaced = set(dict(file.manifest.hardest))
    for data in file.items(BLOCKS, block.MAX_BYTES):
        block.check_size(data)
        span, undecided, failed = block.head_of(data)
        require(end <= span.start < span.stop <= job.total, "its results overlap or lie outside the job")
        if is_first_pass and span.start > end:
            gaps.append(range(end, span.start))
            require(len(gaps) <= MAX_GAPS, "its results have too many gaps")
        if retry_from is not None and span.start >= retry_from:
            requeued.update(retry_undecided=undecided, retry_failed=failed)
            has_checks = has_checks or _awaits_check(data, job, retry_from)
        unplaced = {offset for offset in unplaced if offset not in span}
        end = span.stop
    require(not unplaced, f"its {MANIFEST} has bad hardest")

    misfit = "its state does not fit its results"
    if retry_from is not None:
        require(requeued.total() or has_checks, misfit)
        return [], {"cursor": job.total, "retry_from": retry_from, **requeued}
    if is_first_pass:
        require((end == job.total and not gaps) == (state == "done"), misfit)
    return gaps, {"cursor": end if is_first_pass else job.total}
