"""The results of consecutive boards, packed. docs/stored-format.md gives the layout.

Packing runs once for every board that a worker solves, so it works a column at a time.
"""

import json
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, pairwise
from typing import Any, get_args

import zstandard

from fcq.solver.outcome import BYTES_A_MOVE, VERDICTS, Limit, Outcome, Verdict
from fcq.solver.version import VERSION
from fcq.workers.errors import FormatError

MAX_BOARDS = 1 << 16
MAX_BYTES = 1 << 28
_HEAD = struct.Struct("<QI")  # offset of the first board, number of boards
_CODES = {verdict: code for code, verdict in enumerate(VERDICTS)}
_LANES = [bytes(byte >> 2 * lane & 3 for byte in range(256)) for lane in range(4)]
_BARE = [Outcome(verdict) for verdict in VERDICTS]
_NOTED = ("limit", "error", "extra")
_ABSENT = -1
_NANOSECONDS = 1e9


def span_of(data: bytes) -> range:
    """The offsets that a packed block covers."""
    start, count = _HEAD.unpack_from(data)
    return range(start, start + count)


def pack(start: int, outcomes: Sequence[Outcome], costly_states: int | None = None) -> bytes:
    """With `costly_states`, a won or lost board that took fewer keeps only its verdict and `extra`."""
    notes = {
        index: {name: getattr(outcome, name) for name in _NOTED if getattr(outcome, name)}
        for index, outcome in enumerate(outcomes)
        if outcome.limit or outcome.error or outcome.extra
    }
    codes = bytes([_CODES[outcome.verdict] for outcome in outcomes])
    kept, indexes = outcomes, []
    if costly_states is not None:
        unsettled = _CODES["undecided"]
        whole = [
            code >= unsettled or (outcome.states or 0) >= costly_states
            for code, outcome in zip(codes, outcomes, strict=True)
        ]
        kept = list(compress(outcomes, whole))
        indexes = list(compress(range(len(outcomes)), whole)) if len(kept) < len(outcomes) else []
    heading = json.dumps(
        {"version": VERSION, "kept": len(kept), "notes": notes}, separators=(",", ":")
    ).encode()
    moves = [outcome.packed_moves for outcome in kept]
    body = [
        struct.pack("<I", len(heading)),
        heading,
        _pack_codes(codes),
        _column(indexes),
        _column([_ABSENT if each.states is None else each.states for each in kept]),
        _column([_ABSENT if each.seconds is None else round(each.seconds * _NANOSECONDS) for each in kept]),
        _column([_ABSENT if each is None else len(each) for each in moves]),
        *filter(None, moves),
    ]
    squeezed = zstandard.ZstdCompressor(level=1, write_checksum=True).compress(b"".join(body))
    return _HEAD.pack(start, len(outcomes)) + squeezed


@dataclass(frozen=True)
class Block:
    """An unpacked block. `details` holds, by index, the boards of which more than a verdict was kept."""

    span: range
    version: str
    codes: bytes
    details: dict[int, Outcome]

    @classmethod
    def unpack(cls, data: bytes) -> "Block":
        """Raises FormatError unless `data` is a well-formed block."""
        try:
            return cls._unpack(data)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, struct.error) as error:
            raise FormatError(f"a block of results is damaged ({error})") from None
        except zstandard.ZstdError:
            raise FormatError("a block of results is damaged (it fails its checksum)") from None

    @classmethod
    def _unpack(cls, data: bytes) -> "Block":
        span, frame = span_of(data), data[_HEAD.size :]
        if not (0 < len(span) <= MAX_BOARDS and 0 < zstandard.frame_content_size(frame) <= MAX_BYTES):
            raise ValueError("its size is out of range")
        body = _Reader(zstandard.decompress(frame))
        heading = json.loads(body.take(*struct.unpack("<I", body.take(4))))
        codes = _unpack_codes(body.take(-(-len(span) // 4)))[: len(span)]
        kept = heading["kept"]
        indexes = range(kept) if kept == len(span) else body.column(kept)
        if any(before >= after for before, after in pairwise((-1, *indexes, len(span)))):
            raise ValueError("its records are out of order")
        details = {}
        for index, states, nanoseconds, size in zip(
            indexes, body.column(kept), body.column(kept), body.column(kept), strict=True
        ):
            if size >= 0 and (size % BYTES_A_MOVE or codes[index] != _CODES["solved"]):
                raise ValueError("it has moves that are no solution")
            details[index] = Outcome(
                VERDICTS[codes[index]],
                states=None if states < 0 else states,
                seconds=None if nanoseconds < 0 else nanoseconds / _NANOSECONDS,
                packed_moves=None if size < 0 else body.take(size),
            )
        for text, note in heading["notes"].items():
            index = int(text)
            if not 0 <= index < len(span) or not _is_note(note):
                raise ValueError("it has a malformed note")
            details[index] = details.get(index, _BARE[codes[index]])._replace(**note)
        if not isinstance(heading["version"], str):
            raise ValueError("it names no version")
        return cls(span, heading["version"], codes, details)

    def count(self, verdict: Verdict) -> int:
        return self.codes.count(_CODES[verdict])

    def outcomes(self, only: Sequence[Verdict] = ()) -> Iterator[tuple[int, Outcome]]:
        """Each board's offset in the job and its outcome, in order; with `only`, just those verdicts."""
        wanted = bytes(not only or VERDICTS[code & 3] in only for code in range(256))
        marks = self.codes.translate(wanted)
        index = -1
        while (index := marks.find(1, index + 1)) >= 0:
            yield self.span.start + index, self.details.get(index) or _BARE[self.codes[index]]


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def take(self, size: int) -> bytes:
        start, self._at = self._at, self._at + size
        if not start <= self._at <= len(self._data):
            raise ValueError("it ends early")
        return self._data[start : self._at]

    def column(self, count: int) -> tuple[int, ...]:
        return struct.unpack(f"<{count}q", self.take(8 * count))


def _column(numbers: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(numbers)}q", *numbers)


def _pack_codes(codes: bytes) -> bytes:
    """Four two-bit codes to a byte, the first in the low bits."""
    packed = sum(int.from_bytes(codes[lane::4], "little") << 2 * lane for lane in range(4))
    return packed.to_bytes(-(-len(codes) // 4), "little")


def _unpack_codes(packed: bytes) -> bytes:
    codes = bytearray(4 * len(packed))
    for lane, table in enumerate(_LANES):
        codes[lane::4] = packed.translate(table)
    return bytes(codes)


def _is_note(note: dict[str, Any]) -> bool:
    return (
        note.keys() <= set(_NOTED)
        and note.get("limit") in (None, *get_args(Limit))
        and isinstance(note.get("error", ""), str)
        and all(isinstance(value, int | float | str | None) for value in note.get("extra", {}).values())
    )
