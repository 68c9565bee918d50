"""A job's boards as they are stored, and the records that are made of them and of its blocks."""

import struct
from collections.abc import Iterable, Iterator

from fcq.solver.model.board import Board
from fcq.solver.model.outcome import Outcome
from fcq.solver.model.rules import Rules
from fcq.solver.packing import unpack_board
from fcq.solver.results.record import Record
from fcq.workers.errors import FormatError, JobError
from fcq.workers.formats.block import Block
from fcq.workers.job import Job

MAX_BOARD_BYTES = 1 << 16
_SIZE = struct.Struct("<H")


def pack_stored_board(source: str, packed_board: bytes) -> bytes:
    # A file's name need not be valid Unicode.
    stored = _SIZE.pack(len(packed_board)) + packed_board + source.encode("utf-8", "surrogatepass")
    if len(stored) > MAX_BOARD_BYTES:
        raise JobError(f"the label of a board is too long to store: {source[:60]!r}...")
    return stored


def unpack_stored_board(stored: bytes, rules: Rules) -> tuple[str, Board]:
    """Raises FormatError or BoardError."""
    try:
        end = _SIZE.size + _SIZE.unpack_from(stored)[0]
        source = stored[end:].decode("utf-8", "surrogatepass")
    except (struct.error, UnicodeDecodeError):
        raise FormatError("a stored board is damaged") from None
    return source, unpack_board(stored[_SIZE.size : end], rules)


def records_of(
    job: Job, block: Block, stored_boards: Iterable[bytes], wanted: Iterable[tuple[int, Outcome]]
) -> Iterator[Record]:
    """Records for some offsets of a block, in order. `stored_boards` are all that its span has."""
    files = enumerate(stored_boards, block.span.start)
    for offset, outcome in wanted:
        version = block.retried_by.get(offset, block.version)
        if offset >= job.files:
            yield Record(job.settings, outcome, deal=job.deal_at(offset), version=version)
            continue
        stored = next((stored for at, stored in files if at == offset), None)
        if stored is None:
            raise JobError(f"job {job.name} has been deleted")
        source, board = unpack_stored_board(stored, job.settings.rules)
        yield Record(job.settings, outcome, source=source, given=board, version=version)
