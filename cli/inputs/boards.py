"""Reading the files that hold boards."""

import re
import struct
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import IO

from fcq.cli.flags import with_flags
from fcq.cli.inputs.files import name_of, open_file, read_bytes
from fcq.cli.terminal.writing import note, plural
from fcq.solver.model.board import Board
from fcq.solver.model.errors import BoardError, InputError
from fcq.solver.model.rules import Rules
from fcq.solver.packing import pack_board, unpack_sound_board
from fcq.solver.text import MAX_BOARD_BYTES, Asked, Reading
from fcq.solver.text.standard import read_standard
from fcq.solver.text.words import decode, decode_file

HELD_BOARDS = 100  # so many stay as they are, and any more are packed
SPOOL_BYTES = 1 << 20  # packed boards wait in memory up to this size, and on disk beyond it
_SIZES = struct.Struct("<III")  # of a source and of its packed board; and which rules that has
_NAME_CODEC = "utf-8", "surrogatepass"  # a file's name need not be valid Unicode
MOST_NOTES = 3  # about the boards of one file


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


def load_board(source: str, asked: Asked, deal_flag: str | None = None) -> Reading:
    """Read one file, or `-`, and say how it was interpreted. Raises BoardError, which names the file.

    `deal_flag` is how the command takes a deal's number, for a user who gave one in place of a file.
    """
    return load_board_and_text(source, asked, deal_flag)[0]


def load_board_and_text(
    source: str, asked: Asked, deal_flag: str | None = None, first_only: bool = False
) -> tuple[Reading, bytes]:
    try:
        data = read_bytes(source, MAX_BOARD_BYTES, "board")
        if board := _standard(decode(data), asked):
            return Reading(board), data
        from fcq.solver.text.collections import read_board  # kept out of start-up

        reading = read_board(data, asked, first_only)
    except (BoardError, OSError) as error:
        raise _named(source, error, deal_flag) from None
    if reading.notes:
        note(f"Note: {name_of(source)}: {_worded(reading)}")
    return reading, data


def load_boards(source: str, asked: Asked) -> Iterator[tuple[str, Board] | BoardError]:
    """Each board of a file with the name that its record gets, or what is wrong with it."""
    name, remarks = name_of(source), Counter[str]()
    try:
        with open_file(source, "board") as file:
            pieces = decode_file(file)
            head = next(pieces, "")
            if board := _standard(head, asked):  # so short a piece is the last
                yield source, board
                return
            from fcq.solver.text.collections import read_entries  # kept out of start-up

            for entry in read_entries(chain([head], pieces), asked):
                suffix = "" if entry.id is None else f"#{entry.id}"
                if isinstance(entry.reading, BoardError):
                    where = f"{name}{suffix}, at {entry.where}" if suffix else name
                    yield BoardError(f"{where}: {with_flags(entry.reading)}")
                    continue
                if notes := _worded(entry.reading):
                    remarks[notes if notes in remarks or len(remarks) < MOST_NOTES else ""] += 1
                yield source + suffix, entry.reading.board
    except (InputError, OSError) as error:
        yield _named(source, error, "--deals")
    for notes, count in remarks.items():
        boards = f"in {plural(count, 'board')}, " if count > 1 else ""
        note(f"Note: {name}: {boards}{notes}" if notes else f"Note: {name}: and {plural(count, 'more note')}")


def _standard(text: str, asked: Asked) -> Board | None:
    return None if asked.layout == "rows" else read_standard(text, asked.rules.rules)


def _worded(reading: Reading) -> str:
    return "; ".join(map(with_flags, reading.notes))


def _named(source: str, error: InputError | OSError, deal_flag: str | None) -> BoardError:
    if isinstance(error, InputError):
        return BoardError(f"{name_of(source)}: {with_flags(error)}")
    is_number = isinstance(error, FileNotFoundError) and re.fullmatch(r"[0-9][-,0-9]*|@.+", source)
    way = f"write {deal_flag} {source}" if deal_flag else f"`fcq deal {source}` prints the board"
    hint = f"; for numbered deals, {way}" if is_number else ""
    return BoardError(f"{name_of(source)}: {(error.strerror or 'cannot be read').lower()}{hint}")
