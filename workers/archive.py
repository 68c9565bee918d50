"""A job as one file, for keeping and for moving between servers. docs/stored-format.md gives the layout."""

import json
import os
import re
import struct
import uuid
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from fcq.solver.errors import InputError
from fcq.solver.outcome import VERDICTS
from fcq.solver.version import VERSION
from fcq.workers import block
from fcq.workers.errors import FormatError, JobError, ServerError
from fcq.workers.job import FORMAT, HARDEST_KEPT, STATES, Job, check_format
from fcq.workers.status import JobStatus
from fcq.workers.store import Store

HEADING, BOARDS, BLOCKS = "job.json", "boards", "blocks"
MAX_HEADING_BYTES = 1 << 24
MAX_COUNTERS = 10_000
MAX_TIME = 1e11
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_SIZE = struct.Struct("<I")
_COUNTER = re.compile(r"(length|time):[0-9]{1,20}|(?!(length|time)\b)[a-z_]{1,40}(:[a-z0-9_]{1,40})?")
_DAMAGE = (
    ArithmeticError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    RuntimeError,
    EOFError,
    OSError,
    struct.error,
    zlib.error,
    zipfile.BadZipFile,
)


def export(store: Store, job: Job, path: Path) -> JobStatus:
    """Write the job as it stands. `path` is replaced only by a complete file."""
    with (
        store.snapshot(job) as (status, blocks),
        _replacing(path) as file,
        zipfile.ZipFile(file, "w") as archive,
    ):
        heading = {
            "format": FORMAT,
            "version": VERSION,
            "id": job.id,
            "name": job.name,
            "spec": json.loads(store.load(job.id).spec()),  # a retry may have changed the limits
            "state": status.state,
            "retry_from": status.frontier if status.is_retrying else None,
            "submitted": status.submitted,
            "finished": status.finished,
            "added": status.added,
            "counts": status.counters,
            "hardest": list(status.hardest.items()),
        }
        archive.writestr(HEADING, json.dumps(heading, indent=1))
        _write(archive, BOARDS, store.entries(job, range(job.files)))
        written = _Census()
        _write(archive, BLOCKS, map(written.add, blocks))
        if not written.fits(status.counters):
            raise JobError(f"job {job.name} was retried or deleted while it was being written; try again")
        store.load(job.id)  # raises if its boards were deleted meanwhile
    return status


def check_replaceable(path: Path) -> None:
    """A slip such as `export JOB results.csv` must not cost the user that file."""
    is_in_use = path.is_file() and path.stat().st_size
    if is_in_use and not (zipfile.is_zipfile(path) and zipfile.Path(path, HEADING).exists()):
        raise JobError(f"{path} is there and is not an export; remove it, or name another file")


class _Census:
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


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: not an ordinary file")
    target = path.resolve()
    unfinished = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with unfinished.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(target)
    except OSError as error:
        if error.filename:
            error.filename = str(path)
        raise
    finally:
        unfinished.unlink(missing_ok=True)


def _write(archive: zipfile.ZipFile, member: str, items: Iterable[bytes]) -> None:
    with archive.open(member, "w", force_zip64=True) as file:
        for item in items:
            file.write(_SIZE.pack(len(item)) + item)


def read(archive: zipfile.ZipFile, member: str, most_bytes: int) -> Iterator[bytes]:
    with archive.open(member) as file:
        while head := file.read(_SIZE.size):
            size = int.from_bytes(head, "little")
            require(size <= most_bytes, f"an item of its {member} is too large")
            item = file.read(size)
            require(len(item) == size > 0, f"its {member} end early")
            yield item


@contextmanager
def opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    """The file and its heading. Whatever is wrong with its contents becomes a FormatError that names it."""
    try:
        archive = zipfile.ZipFile(path)
    except OSError as error:
        raise InputError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None
    except _DAMAGE:
        raise FormatError(f"{path}: not a file from `fcq export`, or cut short") from None
    try:
        with archive:
            require(HEADING in archive.namelist(), "not a file from `fcq export`")
            require(all(each.compress_type in _METHODS for each in archive.infolist()), "it was zipped again")
            require(archive.getinfo(HEADING).file_size <= MAX_HEADING_BYTES, f"its {HEADING} is too large")
            heading = json.loads(archive.read(HEADING))
            check_format(heading["format"], "the file")
            _check_heading(heading)
            yield archive, heading
    except (JobError, ServerError):
        raise
    except InputError as error:
        raise FormatError(f"{path}: {error}") from None
    except _DAMAGE as error:
        raise FormatError(f"{path}: the file is damaged ({error})") from None


def require(condition: object, fault: str) -> None:
    if not condition:
        raise FormatError(fault)


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 2**63


def _check_heading(heading: dict[str, Any]) -> None:
    counts, hardest = heading["counts"], heading["hardest"]
    times = heading["submitted"], heading["added"], heading["finished"] or 0
    sound = {
        "format": heading["format"] >= 1,
        "id": re.fullmatch("[0-9a-f]{32}", heading["id"]),
        "name": isinstance(heading["name"], str),
        "state": heading["state"] in STATES,
        "retry_from": heading["retry_from"] is None
        or (_is_count(heading["retry_from"]) and heading["state"] in ("running", "paused")),
        "times": all(type(time) in (int, float) and 0 <= time < MAX_TIME for time in times),
        "counts": len(counts) <= MAX_COUNTERS
        and all(_COUNTER.fullmatch(name) and _is_count(count) for name, count in counts.items()),
        "hardest": len(hardest) <= HARDEST_KEPT and all(_is_count(at) and _is_count(n) for at, n in hardest),
    }
    for part, is_sound in sound.items():
        require(is_sound, f"its {HEADING} has bad {part}")
