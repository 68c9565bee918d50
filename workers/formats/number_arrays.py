"""Arrays of numbers and of two-bit codes, laid out so that they compress well."""

import struct
from collections.abc import Sequence

from fcq.workers.errors import FormatError

_LANES = [bytes(byte >> 2 * lane & 3 for byte in range(256)) for lane in range(4)]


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
