"""The results of consecutive boards, packed. docs/stored-format.md gives the layout.

Packing runs once for every board that a worker solves, so it works on one field of all the boards at a time.
"""

import json
import struct
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, islice
from operator import sub
from typing import Annotated, Any, NamedTuple

import zstandard
from msgspec import Meta

from fcq.solver.model.outcome import BYTES_A_MOVE, VERDICTS, Extra, Outcome, Verdict
from fcq.solver.version import VERSION
from fcq.workers.errors import FormatError
from fcq.workers.formats.notes import Note, NoteTable
from fcq.workers.schema import Strict, Version, decoded, fitted

_LANES = [bytes(byte >> 2 * lane & 3 for byte in range(256)) for lane in range(4)]
MAX_BOARDS = 1 << 16
MAX_BYTES = 32 << 20  # packed or not; the two seconds that a chunk may take fill a tenth of it
MAX_METADATA_BYTES = 6 << 20  # some ten times the notes of every option on the boards of one chunk
MAX_BRACES = 3 * MAX_BOARDS  # in the metadata: a note and its `extra` for each board, and some in errors
MAX_MOVES = 2_000_000  # in one solution
SETTLED: tuple[Verdict, ...] = ("solved", "unsolvable")
UNSETTLED: tuple[Verdict, ...] = ("undecided", "failed")
_HEAD = struct.Struct("<QIII")  # offset of the first board; how many boards, undecided and failed
_CODES = {verdict: code for code, verdict in enumerate(VERDICTS)}
_BARE = [Outcome(verdict) for verdict in VERDICTS]
_ABSENT = -1
_NANOSECONDS = 1e9


class Reader:
    """Takes parts from the front of some bytes. Raises FormatError if they run out."""

    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    @property
    def left(self) -> int:
        return len(self._data) - self._at

    def take(self, size: int) -> bytes:
        start, self._at = self._at, self._at + size
        if not start <= self._at <= len(self._data):
            raise FormatError("it ends early")
        return self._data[start : self._at]

    def numbers(self, count: int) -> tuple[int, ...]:
        numbers = bytearray(8 * count)
        for plane in range(8):
            numbers[plane::8] = self.take(count)
        return struct.unpack(f"<{count}q", numbers)


def pack_numbers(numbers: Sequence[int]) -> bytes:
    """Every number's lowest byte, then every second byte and so on, so that the unused ones form runs."""
    packed = struct.pack(f"<{len(numbers)}q", *numbers)
    return b"".join(packed[plane::8] for plane in range(8))


def pack_codes(codes: bytes) -> bytes:
    """Four two-bit codes to a byte, the first in the low bits."""
    packed = sum(int.from_bytes(codes[lane::4], "little") << 2 * lane for lane in range(4))
    return packed.to_bytes(-(-len(codes) // 4), "little")


def unpack_codes(packed: bytes) -> bytes:
    codes = bytearray(4 * len(packed))
    for lane, table in enumerate(_LANES):
        codes[lane::4] = packed.translate(table)
    return bytes(codes)


class _Metadata(Strict):
    version: str
    retried_by: dict[Annotated[int, Meta(ge=0, lt=MAX_BOARDS)], str]
    kept: Annotated[int, Meta(ge=0, le=MAX_BOARDS)]
    notes: Annotated[list[Note], Meta(max_length=MAX_BOARDS)]


class Thrift(NamedTuple):
    """Which wins and losses keep a whole record, besides checked ones, in a job that keeps verdicts."""

    costly_states: int
    rare: tuple[Verdict, ...] = ()  # the verdicts that may still be among the job's first
    first_kept: int = 0


class Head(NamedTuple):
    """What can be told of a block without unpacking it."""

    span: range
    undecided: int
    failed: int

    @property
    def is_unsettled(self) -> bool:
        return bool(self.undecided or self.failed)


def head_of(data: bytes) -> Head:
    if len(data) < _HEAD.size:
        raise FormatError("a block of results is cut short")
    start, count, undecided, failed = _HEAD.unpack_from(data)
    return Head(range(start, start + count), undecided, failed)


def check_size(data: bytes) -> None:
    """Raise FormatError if a block is past the limits, as far as that shows without unpacking it."""
    try:
        size = zstandard.frame_content_size(memoryview(data)[_HEAD.size :])
    except zstandard.ZstdError:
        raise FormatError("a block of results is damaged (it has no frame)") from None
    if not (0 < len(head_of(data).span) <= MAX_BOARDS and 0 < size <= MAX_BYTES):
        raise FormatError("a block of results is empty or too large")


@dataclass(frozen=True)
class Block:
    """`codes` holds each board's verdict. `details` holds, by offset and in order, whatever more was kept."""

    span: range
    codes: bytes
    details: dict[int, Outcome]
    version: str = VERSION
    retried_by: dict[int, str] = field(default_factory=dict)  # offset -> version, where that is another
    extras: Sequence[Extra] = field(default=(), compare=False)  # as stored, for an import to check

    @classmethod
    def of(cls, start: int, outcomes: Sequence[Outcome], thrift: Thrift | None = None) -> "Block":
        """With `thrift`, a cheap win or loss keeps only its verdict and findings."""
        codes = bytes([_CODES[outcome.verdict] for outcome in outcomes])
        if thrift is None:
            details = dict(enumerate(outcomes, start))
        else:
            costly_states = thrift.costly_states
            details = {
                offset: each if is_whole else _without_cost(each)
                for offset, each in enumerate(outcomes, start)
                if (
                    is_whole := (each.states or 0) >= costly_states
                    or each.verdict in UNSETTLED
                    or each.certified is not None
                )
                or each.optimality
                or each.fewest_cells
                or each.grade
            }
            for verdict in thrift.rare:
                first = islice(Block(range(len(codes)), codes, {}).outcomes([verdict]), thrift.first_kept)
                details |= {start + index: outcomes[index] for index, _ in first}
            details = dict(sorted(details.items())) if thrift.rare else details
        return cls(range(start, start + len(outcomes)), codes, details)

    def count(self, verdict: Verdict) -> int:
        return self.codes.count(_CODES[verdict])

    def outcome(self, offset: int) -> Outcome:
        return self.details.get(offset) or _BARE[self.codes[offset - self.span.start]]

    def outcomes(self, only: Sequence[Verdict] = VERDICTS) -> Iterator[tuple[int, Outcome]]:
        """The offset in the job and the outcome of each board that has one of these verdicts, in order."""
        marks = self.codes.translate(bytes(verdict in only for verdict in VERDICTS) * 64)
        index = -1
        while (index := marks.find(1, index + 1)) >= 0:
            yield self.span.start + index, self.outcome(self.span.start + index)

    def open_offsets(self, verdicts: Sequence[Verdict]) -> list[int]:
        """The boards with these verdicts that a retry takes up."""
        return [offset for offset, outcome in self.outcomes(verdicts) if not outcome.certified]

    def has_unconfirmed(self) -> bool:
        return self.count("unsolvable") > sum(each.certified is True for each in self.details.values())

    def whole_outcomes(self, only: Sequence[Verdict]) -> Iterator[tuple[int, Outcome]]:
        return (
            (at, each)
            for at, each in self.details.items()
            if each.verdict in only and each.states is not None
        )

    def part(self, span: range) -> "Block":
        codes = self.codes[span.start - self.span.start : span.stop - self.span.start]
        details = {offset: outcome for offset, outcome in self.details.items() if offset in span}
        return Block(span, codes, details, self.version, self.retried_by)

    def retried(self, outcomes: Mapping[int, Outcome], thrift: Thrift | None = None) -> "Block":
        """This block with new outcomes, from this release, at some offsets."""
        codes, details = bytearray(self.codes), dict(self.details)
        for offset, outcome in outcomes.items():
            codes[offset - self.span.start] = _CODES[outcome.verdict]
            details.pop(offset, None)
            details |= Block.of(offset, [outcome], thrift).details
        searched = (offset for offset in outcomes if self.outcome(offset).verdict in UNSETTLED)
        versions = self.retried_by | dict.fromkeys(searched, VERSION)
        others = {offset: version for offset, version in versions.items() if version != self.version}
        return Block(self.span, bytes(codes), dict(sorted(details.items())), self.version, others)

    def pack(self) -> bytes:
        start, offsets, kept = self.span.start, list(self.details), self.details.values()
        notes = NoteTable()
        note_indexes = [
            notes.index(each)
            if (each.limit or each.error or each.optimality or each.fewest_cells or each.grade)
            or each.certified is not None
            else notes.index_of_proof(each.proof)
            if each.proof
            else _ABSENT
            for each in kept
        ]
        moves = [each.packed_moves for each in kept]
        metadata = {
            "version": self.version,
            "retried_by": {at - start: version for at, version in self.retried_by.items() if at in self.span},
            "kept": len(kept),
            "notes": notes.distinct,
        }
        text = json.dumps(metadata, separators=(",", ":")).encode()
        body = [
            struct.pack("<I", len(text)),
            text,
            pack_codes(self.codes),
            pack_numbers(list(map(sub, offsets, [start - 1, *offsets]))),
            pack_numbers([_ABSENT if each.states is None else each.states for each in kept]),
            pack_numbers(
                [_ABSENT if each.seconds is None else round(each.seconds * _NANOSECONDS) for each in kept]
            ),
            pack_numbers(note_indexes),
            pack_numbers([_ABSENT if each is None else len(each) for each in moves]),
            *filter(None, moves),
        ]
        compressed = zstandard.ZstdCompressor(level=1, write_checksum=True).compress(b"".join(body))
        return _HEAD.pack(start, len(self.span), *map(self.count, UNSETTLED)) + compressed

    @classmethod
    def unpack(cls, data: bytes) -> "Block":
        """Raises FormatError unless `data` is a well-formed block."""
        check_size(data)
        try:
            return cls._unpack(head_of(data), Reader(_decompressed(data)))
        except FormatError as error:
            raise FormatError(f"a block of results is damaged ({error})") from None

    @classmethod
    def _unpack(cls, head: Head, body: Reader) -> "Block":
        span, metadata = head.span, _read_metadata(body)
        codes = unpack_codes(body.take(-(-len(span) // 4)))[: len(span)]
        if [head.undecided, head.failed] != [codes.count(_CODES[verdict]) for verdict in UNSETTLED]:
            raise FormatError("its counts are wrong")
        gaps, costs, times, note_indexes, sizes = (body.numbers(metadata.kept) for _ in range(5))
        if min(gaps, default=1) < 1 or sum(gaps) > len(span):
            raise FormatError("its records are out of order")
        notes = {at: each.outcome_fields() for at, each in enumerate(metadata.notes)}
        notes[_ABSENT] = {}
        used = set(note_indexes)
        if not notes.keys() >= used or max(metadata.retried_by, default=0) >= len(span):
            raise FormatError("it points to a note or a board that it lacks")
        if max(sizes, default=0) > MAX_MOVES * BYTES_A_MOVE:
            raise FormatError("a solution is too long")
        details = {}
        rows = zip(accumulate(gaps), costs, times, note_indexes, sizes, strict=True)
        for place, states, nanoseconds, note, size in rows:
            verdict = VERDICTS[codes[place - 1]]
            noted = notes[note]
            if size >= 0 and (size % BYTES_A_MOVE or verdict != "solved"):
                raise FormatError("it has moves that are no solution")
            if verdict != "unsolvable" and ("proof" in noted or "certified" in noted):
                raise FormatError("it has a proof for a board that is not lost")
            details[span.start + place - 1] = Outcome(
                verdict=verdict,
                states=None if states < 0 else states,
                seconds=None if nanoseconds < 0 else nanoseconds / _NANOSECONDS,
                packed_moves=None if size < 0 else body.take(size),
                **noted,
            )
        if body.left:
            raise FormatError("it has bytes left over")
        retried_by = {span[index]: version for index, version in metadata.retried_by.items()}
        extras: list[Any] = [
            each.extra for at, each in enumerate(metadata.notes) if each.extra and at in used
        ]
        return cls(span, codes, details, metadata.version, retried_by, extras)


def _without_cost(outcome: Outcome) -> Outcome:
    return Outcome(
        outcome.verdict, optimality=outcome.optimality, fewest_cells=outcome.fewest_cells, grade=outcome.grade
    )


def _decompressed(data: bytes) -> bytes:
    try:
        return zstandard.ZstdDecompressor().decompress(memoryview(data)[_HEAD.size :], allow_extra_data=False)
    except zstandard.ZstdError:
        raise FormatError("it fails its checksum, or has bytes left over") from None


def _read_metadata(body: Reader) -> _Metadata:
    size = int.from_bytes(body.take(4), "little")
    # The schema counts the notes only once it has made them all.
    if size > MAX_METADATA_BYTES or (text := body.take(size)).count(b"{") > MAX_BRACES:
        raise FormatError("its notes are too large")
    metadata = decoded(text, _Metadata)
    fitted({metadata.version, *metadata.retried_by.values()}, set[Version])  # once each: a pattern is slow
    return metadata
