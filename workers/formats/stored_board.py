"""A board that came from a file, stored with the path that it was given by."""

import struct

from fcq.solver.model.board import Board
from fcq.solver.model.rules import Rules
from fcq.solver.packing import unpack_board
from fcq.workers.errors import FormatError, JobError

MAX_BYTES = 1 << 16
_SIZE = struct.Struct("<H")


def pack(source: str, packed_board: bytes) -> bytes:
    # A file's name need not be valid Unicode.
    stored = _SIZE.pack(len(packed_board)) + packed_board + source.encode("utf-8", "surrogatepass")
    if len(stored) > MAX_BYTES:
        raise JobError(f"the label of a board is too long to store: {source[:60]!r}...")
    return stored


def unpack(stored: bytes, rules: Rules) -> tuple[str, Board]:
    """Raises FormatError or BoardError."""
    try:
        end = _SIZE.size + _SIZE.unpack_from(stored)[0]
        source = stored[end:].decode("utf-8", "surrogatepass")
    except (struct.error, UnicodeDecodeError):
        raise FormatError("a stored board is damaged") from None
    return source, unpack_board(stored[_SIZE.size : end], rules)
