"""A job as one file, for keeping and for moving between servers. docs/stored-format.md gives the layout."""

import json
import os
import re
import struct
import uuid
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from fcq.solver.errors import IllegalMoveError, InputError
from fcq.solver.outcome import VERDICTS, Outcome
from fcq.solver.record import Record
from fcq.solver.version import VERSION
from fcq.workers import block, entry
from fcq.workers.block import Block
from fcq.workers.draft import Draft
from fcq.workers.errors import FormatError, JobError
from fcq.workers.job import FORMAT, HARDEST_KEPT, STATES, Job, JobStatus, check_format
from fcq.workers.records import records_of
from fcq.workers.store import Store

HEADING, BOARDS, BLOCKS = "job.json", "boards", "blocks"
MAX_HEADING_BYTES = 1 << 24
MAX_ENTRY_BYTES = 1 << 16
MAX_COUNTERS = 10_000
MAX_TIME = 1e11
_SIZE = struct.Struct("<I")
_COUNTER = re.compile(r"(length|time):[0-9]{1,20}|(?!length$|time$)[a-z_]{1,40}")
_DAMAGE = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    RuntimeError,
    EOFError,
    struct.error,
    zlib.error,
    zipfile.BadZipFile,
)


def export(store: Store, job: Job, path: Path) -> JobStatus:
    """Write the job as it stands. `path` is replaced only by a complete file."""
    status = store.status(job)
    heading = {
        "format": FORMAT,
        "version": VERSION,
        "id": job.id,
        "name": job.name,
        "spec": json.loads(job.spec()),
        "state": status.state,
        "submitted": status.submitted,
        "finished": status.finished,
        "added": status.added,
        "counts": status.summary.to_counters(),
        "hardest": list(status.hardest.items()),
    }
    with _replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(HEADING, json.dumps(heading, indent=1))
        _write(archive, BOARDS, store.entries(job, range(job.files)))
        _write(archive, BLOCKS, (data for span in status.solved_spans() for data in store.blocks(job, span)))
    return status


def import_job(store: Store, path: Path, name: str | None = None) -> Job:
    """Add a file's job as a new one, after checking every board and replaying every solution."""
    with _opened(path) as (archive, heading):
        job = _job(heading, name or heading["name"], uuid.uuid4().hex)
        return _load(store, archive, heading, job, ("submitted", "finished"), replay=True)


def restore(store: Store, path: Path) -> Job:
    """Bring back a job that fcq saved for itself, unless it is there. Its checksums stand in for a replay."""
    with _opened(path) as (archive, heading):
        if heading["id"] in store.ids():
            return store.load(heading["id"])
        name = heading["name"]
        if store.id_of(name):
            name = f"{name[:100]}-{heading['id'][:8]}"
        job = _job(heading, name, heading["id"])
        return _load(store, archive, heading, job, ("submitted", "finished", "added"), replay=False)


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


def _read(archive: zipfile.ZipFile, member: str, most_bytes: int) -> Iterator[bytes]:
    with archive.open(member) as file:
        while head := file.read(_SIZE.size):
            size = int.from_bytes(head, "little")
            _require(size <= most_bytes, f"an item of its {member} is too large")
            item = file.read(size)
            _require(len(item) == size > 0, f"its {member} end early")
            yield item


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    """The file and its heading. Whatever is wrong with its contents becomes a FormatError that names it."""
    try:
        archive = zipfile.ZipFile(path)
    except OSError as error:
        raise InputError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None
    except _DAMAGE:
        raise FormatError(f"{path}: not a file from `fcq export`, or cut short") from None
    try:
        with archive:
            _require(HEADING in archive.namelist(), "not a file from `fcq export`")
            _require(archive.getinfo(HEADING).file_size <= MAX_HEADING_BYTES, f"its {HEADING} is too large")
            heading = json.loads(archive.read(HEADING))
            check_format(heading["format"], "the file")
            _check_heading(heading)
            yield archive, heading
    except JobError:
        raise
    except InputError as error:
        raise FormatError(f"{path}: {error}") from None
    except _DAMAGE as error:
        raise FormatError(f"{path}: the file is damaged ({error})") from None


def _require(condition: object, fault: str) -> None:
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
        "times": all(type(time) in (int, float) and 0 <= time < MAX_TIME for time in times),
        "counts": len(counts) <= MAX_COUNTERS
        and all(_COUNTER.fullmatch(name) and _is_count(count) for name, count in counts.items()),
        "hardest": len(hardest) <= HARDEST_KEPT and all(_is_count(at) and _is_count(n) for at, n in hardest),
    }
    for part, is_sound in sound.items():
        _require(is_sound, f"its {HEADING} has bad {part}")


def _job(heading: dict[str, Any], name: str, job_id: str) -> Job:
    job = Job.from_spec(json.dumps(heading["spec"]), name, job_id)
    _require(all(offset < job.total for offset, _ in heading["hardest"]), f"its {HEADING} has bad hardest")
    return job


def _load(
    store: Store,
    archive: zipfile.ZipFile,
    heading: dict[str, Any],
    job: Job,
    times: Iterable[str],
    replay: bool,
) -> Job:
    with Draft(store, job.id, job.name) as draft:
        files = 0
        for stored in _read(archive, BOARDS, MAX_ENTRY_BYTES):
            files += 1
            _require(files <= job.files, "it holds more boards than it says")
            if replay:
                entry.unpack(stored, job.settings.rules)
            draft.add_entry(stored)
        _require(files == job.files, "it holds fewer boards than it says")

        cursor, unsolved = 0, []
        verdicts: Counter[str] = Counter()
        entries = enumerate(_read(archive, BOARDS, MAX_ENTRY_BYTES))
        for data in _read(archive, BLOCKS, block.MAX_BYTES):
            span = block.span_of(data)
            _require(
                cursor <= span.start < span.stop <= job.total, "its results overlap or lie outside the job"
            )
            if replay:
                results = Block.unpack(data)
                verdicts.update({verdict: results.count(verdict) for verdict in VERDICTS})
                _check_results(job, results, _among(entries, job.files_in(span)))
            if span.start > cursor:
                unsolved.append(range(cursor, span.start))
            cursor = span.stop
            draft.add_block(data)
        counts = heading["counts"]
        if replay:
            _require(all(counts.get(name, 0) == verdicts[name] for name in VERDICTS), "its totals are wrong")
        is_done = cursor == job.total and not unsolved
        _require(is_done == (heading["state"] == "done"), "its state does not fit its results")
        return draft.publish(
            job,
            state=heading["state"],
            cursor=cursor,
            unsolved=unsolved,
            counters=counts,
            hardest=dict(heading["hardest"]),
            times={name: heading[name] for name in times if heading[name] is not None},
        )


def _among(entries: Iterator[tuple[int, bytes]], span: range) -> Iterator[bytes]:
    if span:
        for offset, stored in entries:
            if offset >= span.start:
                yield stored
            if offset == span[-1]:
                return


def _check_results(job: Job, results: Block, entries: Iterable[bytes]) -> None:
    reserved = {*Record(job.settings, Outcome("failed")).to_json(), *job.settings.rules.to_json(), "length"}
    for outcome in results.details.values():
        _require(reserved.isdisjoint(outcome.extra or ()), "a record has a field twice")
    solutions = [
        (results.span.start + index, outcome)
        for index, outcome in results.details.items()
        if outcome.packed_moves is not None
    ]
    if job.keep == "solutions":
        _require(len(solutions) == results.count("solved"), "a solved board has no solution")
    for record in records_of(job, results, entries, solutions):
        try:
            record.moves  # noqa: B018 - unpacking the moves replays them
        except IllegalMoveError as error:
            board = record.source or f"deal {record.deal}"
            raise FormatError(f"the solution of {board} does not win: {error}") from None
