"""Reading the files that hold boards."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from fcq.cli.flags import with_flags
from fcq.cli.inputs.files import name_of, open_file, read_bytes
from fcq.cli.terminal.writing import note, plural
from fcq.solver.model.board import Board
from fcq.solver.model.errors import BoardError, InputError
from fcq.solver.text import MAX_BOARD_BYTES, Asked, Reading
from fcq.solver.text.standard import read_standard
from fcq.solver.text.words import decode, decode_file

MOST_NOTES = 3  # about the boards of one file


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
