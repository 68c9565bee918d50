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

from fcq.solver.deals import NUMBERINGS
from fcq.solver.errors import IllegalMoveError, InputError
from fcq.solver.outcome import VERDICTS
from fcq.solver.rules import Rules
from fcq.solver.version import VERSION
from fcq.workers import block, entry
from fcq.workers.block import Block
from fcq.workers.draft import Draft
from fcq.workers.errors import FormatError, JobError
from fcq.workers.job import FORMAT, HARDEST_KEPT, STATES, Job, check_format
from fcq.workers.records import records_of
from fcq.workers.status import JobStatus
from fcq.workers.store import Store

HEADING, BOARDS, BLOCKS = "job.json", "boards", "blocks"
MAX_HEADING_BYTES = 1 << 24
MAX_ENTRY_BYTES = 1 << 16
MAX_COUNTERS = 10_000
MAX_TIME = 1e11
_SIZE = struct.Struct("<I")
_COUNTER = re.compile(r"(length|time):[0-9]{1,20}|(?!length$|time$)[a-z_]{1,40}")
_RECORD_FIELDS = {
    *("source", "deal", "numbering", "game", "rules", "verdict", "limit", "states", "seconds", "version"),
    *("error", "board", "moves", "length", *Rules().to_json()),
}
_DAMAGE = (
    ArithmeticError,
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
        "retry_from": heading["retry_from"] is None
        or (_is_count(heading["retry_from"]) and heading["state"] in ("running", "paused")),
        "times": all(type(time) in (int, float) and 0 <= time < MAX_TIME for time in times),
        "counts": len(counts) <= MAX_COUNTERS
        and all(_COUNTER.fullmatch(name) and _is_count(count) for name, count in counts.items()),
        "hardest": len(hardest) <= HARDEST_KEPT and all(_is_count(at) and _is_count(n) for at, n in hardest),
    }
    for part, is_sound in sound.items():
        _require(is_sound, f"its {HEADING} has bad {part}")


def _job(heading: dict[str, Any], name: str, job_id: str) -> Job:
    job = Job.from_spec(json.dumps(heading["spec"]), name, job_id)
    limits = job.settings.limits
    _require(
        type(limits.max_memory) is type(limits.max_states or 0) is int, "its limits are not whole numbers"
    )
    _require(job.settings.numbering in NUMBERINGS, "it names an unknown numbering")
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

        cursor, gaps, retry_from = 0, [], heading["retry_from"]
        verdicts: Counter[str] = Counter()
        requeued: Counter[str] = Counter()
        hardest = dict(heading["hardest"])
        unplaced = set(hardest)
        entries = enumerate(_read(archive, BOARDS, MAX_ENTRY_BYTES))
        for data in _read(archive, BLOCKS, block.MAX_BYTES):
            span, undecided, failed = block.head_of(data)
            _require(
                cursor <= span.start < span.stop <= job.total, "its results overlap or lie outside the job"
            )
            if replay:
                results = Block.unpack(data)
                verdicts.update({verdict: results.count(verdict) for verdict in VERDICTS})
                _check_results(job, results, _among(entries, job.files_in(span)))
            if span.start > cursor:
                gaps.append(range(cursor, span.start))
            if retry_from is not None and span.start >= retry_from:
                requeued.update(retry_undecided=undecided, retry_failed=failed)
            unplaced = {offset for offset in unplaced if offset not in span}
            cursor = span.stop
            draft.add_block(data)
        counts, state = heading["counts"], heading["state"]
        if replay:
            _require(all(counts.get(name, 0) == verdicts[name] for name in VERDICTS), "its totals are wrong")
        _require(not unplaced, f"its {HEADING} has bad hardest")

        fields = {name: heading[name] for name in times if heading[name] is not None}
        is_whole = cursor == job.total and not gaps
        if retry_from is not None:
            _require(requeued.total(), "its state does not fit its results")
            fields |= {"retry_from": retry_from, **requeued}
        elif state != "cancelled":
            _require(is_whole == (state == "done"), "its state does not fit its results")
        if retry_from is not None or state == "cancelled":  # what has no record was given up
            cursor, gaps = job.total, []
        fields["cursor"] = cursor
        return draft.publish(job, state=state, unsolved=gaps, counters=counts, hardest=hardest, fields=fields)


def _among(entries: Iterator[tuple[int, bytes]], span: range) -> Iterator[bytes]:
    if span:
        for offset, stored in entries:
            if offset >= span.start:
                yield stored
            if offset == span[-1]:
                return


def _check_results(job: Job, results: Block, entries: Iterable[bytes]) -> None:
    for outcome in results.details.values():
        _require(_RECORD_FIELDS.isdisjoint(outcome.extra or ()), "a record has a field twice")
    solutions = [(at, outcome) for at, outcome in results.details.items() if outcome.packed_moves is not None]
    if job.keep == "solutions":
        _require(len(solutions) == results.count("solved"), "a solved board has no solution")
    for record in records_of(job, results, entries, solutions):
        try:
            record.moves  # noqa: B018 - unpacking the moves replays them
        except IllegalMoveError as error:
            board = record.source or f"deal {record.deal}"
            raise FormatError(f"the solution of {board} does not win: {error}") from None
