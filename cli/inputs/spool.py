"""Boards that have been checked, and wait to be solved or queued."""

import struct
from collections.abc import Iterator
from typing import IO

from fcq.solver.model.board import Board
from fcq.solver.model.rules import Rules
from fcq.solver.packing import pack_board, unpack_sound_board

HELD_BOARDS = 100  # so many stay as they are, and any more are packed
SPOOL_BYTES = 1 << 20  # packed boards wait in memory up to this size, and on disk beyond it
_SIZES = struct.Struct("<III")  # of a source and of its packed board; and which rules that has
_NAME_CODEC = "utf-8", "surrogatepass"  # a file's name need not be valid Unicode


class BoardSpool:
    """Gives back each source and its board, in order, in flat memory and with no second check."""

    def __init__(self) -> None:
        self.rules: dict[Rules, int] = {}  # those of the boards, each with its place here
        self._count = 0
        self._held: list[tuple[str, Board]] = []
        self._file: IO[bytes] | None = None

    def add(self, source: str, board: Board) -> None:
        self._count += 1
        which = self.rules.setdefault(board.rules, len(self.rules))
        if len(self._held) < HELD_BOARDS:
            self._held.append((source, board))
            return
        if self._file is None:
            from tempfile import SpooledTemporaryFile  # kept out of start-up

            self._file = SpooledTemporaryFile(SPOOL_BYTES)  # noqa: SIM115 - `close` closes it
        name, packed = source.encode(*_NAME_CODEC), pack_board(board)
        self._file.write(_SIZES.pack(len(name), len(packed), which) + name + packed)

    def close(self) -> None:
        if self._file:
            self._file.close()

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[tuple[str, Board]]:
        yield from self._held
        if file := self._file:
            file.seek(0)
            rules = list(self.rules)
            while sizes := file.read(_SIZES.size):
                *lengths, which = _SIZES.unpack(sizes)
                name, packed = map(file.read, lengths)
                yield name.decode(*_NAME_CODEC), unpack_sound_board(packed, rules[which])
