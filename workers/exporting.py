"""Writing a job as one file, to keep or to move. docs/stored-format.md gives the layout."""

import json
import zipfile
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from fcq.solver.files import remove_abandoned, replacing
from fcq.solver.model.errors import argument
from fcq.solver.model.outcome import VERDICTS
from fcq.solver.version import VERSION
from fcq.workers.errors import FormatError, JobError
from fcq.workers.formats import block
from fcq.workers.formats.export_file import BLOCKS, BOARDS, ITEM_SIZE, MANIFEST, is_export, opened
from fcq.workers.job import FORMAT, Job, JobStatus
from fcq.workers.store.reading import Store


def export(store: Store, job: Job, path: Path, force: bool = False) -> JobStatus:
    """Write the job as it stands. `path` is replaced only by a complete file."""
    remove_abandoned(path.resolve().parent)
    with (
        store.snapshot(job) as (status, blocks),
        replacing(path) as file,
        zipfile.ZipFile(file, "w") as archive,
    ):
        _check_replaceable(path, status, force)
        current = store.load(job.id)  # a retry may have changed the limits
        manifest = {
            "format": FORMAT,
            "version": VERSION,
            "id": job.id,
            "name": job.name,
            "spec": json.loads(current.spec()),
            "state": status.state,
            "retry_from": status.final_up_to if status.is_retrying else None,
            "submitted": status.submitted,
            "finished": status.finished,
            "added": status.added,
            "counts": status.counters,
            "hardest": list(status.hardest.items()),
        }
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
        _write(archive, BOARDS, store.stored_boards(job, range(job.files)))
        written = _BlockTotals()
        _write(archive, BLOCKS, map(written.add, blocks))
        if not written.fits(status.counters):
            raise JobError(
                f"job {job.name} was retried, resumed or deleted while it was being written; try again"
            )
        store.load(job.id)  # raises if its boards were deleted meanwhile
        _check_replaceable(path, status, force)  # another export may have ended meanwhile
    return status


def _check_replaceable(path: Path, status: JobStatus, force: bool) -> None:
    """The file may be the only copy of something, unless it is an earlier export of this very job."""
    if not (path.is_file() and path.stat().st_size):
        return
    if not is_export(path):
        raise JobError(
            f"{path} is there and is not an export, or is damaged; remove it, or name another file"
        )
    if not force and (held := _held_only_by(path, status)):
        raise JobError(f"{path} holds {held}; name another file, or replace it with " + argument("force"))


def _held_only_by(path: Path, status: JobStatus) -> str | None:
    try:
        with opened(path) as file:
            manifest = file.manifest
    except FormatError:
        return "an export that this release cannot read"
    if (manifest.name, manifest.submitted) != (status.job.name, status.submitted):  # an import keeps both
        return f"another job, {manifest.name!r}"
    theirs, ours = Counter(manifest.counts), Counter(status.counters)
    for names in (VERDICTS, block.SETTLED, ("certified",)):
        if sum(theirs[name] - ours[name] for name in names) > 0:
            return "results that this copy of the job lacks"
    return None


class _BlockTotals:
    """What the heads of some blocks add up to."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def add(self, data: bytes) -> bytes:
        span, undecided, failed = block.head_of(data)
        self._counts.update(boards=len(span), undecided=undecided, failed=failed)
        return data

    def fits(self, counters: Mapping[str, int]) -> bool:
        solved, unsolvable, undecided, failed = (counters.get(verdict, 0) for verdict in VERDICTS)
        boards = solved + unsolvable + undecided + failed
        return self._counts == Counter(boards=boards, undecided=undecided, failed=failed)


def _write(archive: zipfile.ZipFile, member: str, items: Iterable[bytes]) -> None:
    with archive.open(member, "w", force_zip64=True) as file:
        for item in items:
            file.write(ITEM_SIZE.pack(len(item)) + item)
