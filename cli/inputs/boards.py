"""Reading the files that hold boards."""

import re
from collections import Counter
from collections.abc import Iterator

from fcq.cli.flags import with_flags
from fcq.cli.inputs.files import name_of, open_file, read_bytes
from fcq.cli.terminal.writing import note, plural
from fcq.solver.model.board import Board
from fcq.solver.model.errors import BoardError, InputError
from fcq.solver.model.rules import Rules
from fcq.solver.text.boards import MAX_BYTES, Layout, read_board
from fcq.solver.text.boards.standard import read_standard

MOST_NOTES = 3  # about the boards of one file


def load_board(
    source: str, rules: Rules, layout: Layout | None = None, deal_flag: str | None = None
) -> Board:
    """Read one file, or `-`, and say how it was interpreted. Raises BoardError, which names the file.

    `deal_flag` is how the command takes a deal's number, for a user who gave one in place of a file.
    """
    return load_board_and_text(source, rules, layout, deal_flag)[0]


def load_board_and_text(
    source: str,
    rules: Rules,
    layout: Layout | None = None,
    deal_flag: str | None = None,
    *,
    in_doubt: Layout | None = None,
    first_only: bool = False,
) -> tuple[Board, bytes]:
    """`in_doubt` and `first_only` are as for `read_board`."""
    try:
        data = read_bytes(source, MAX_BYTES, "board")
        board, notes = read_board(data, rules, layout, in_doubt=in_doubt, first_only=first_only)
    except (BoardError, OSError) as error:
        raise _named(source, error, deal_flag) from None
    if notes:
        note(f"Note: {name_of(source)}: {_worded(notes)}")
    return board, data


def load_boards(source: str, rules: Rules, layout: Layout | None) -> Iterator[tuple[str, Board] | BoardError]:
    """Each board of a file with the name that its record gets, or what is wrong with it."""
    name, remarks = name_of(source), Counter[str]()
    try:
        with open_file(source, "board") as file:
            head = file.read(MAX_BYTES + 1)
            if len(head) <= MAX_BYTES and (standard := read_standard(head.decode("latin-1"), rules)):
                yield source, standard
                return
            from fcq.solver.text.collections import read_collection  # kept out of start-up

            for entry in read_collection(head, file, rules, layout):
                suffix = "" if entry.id is None else f"#{entry.id}"
                if isinstance(entry.reading, BoardError):
                    where = f"{name}{suffix}, at line {entry.line}" if suffix else name
                    yield BoardError(f"{where}: {with_flags(entry.reading)}")
                    continue
                if notes := _worded(entry.reading.notes):
                    remarks[notes if notes in remarks or len(remarks) < MOST_NOTES else ""] += 1
                yield source + suffix, entry.reading.board
    except (InputError, OSError) as error:
        yield _named(source, error, "--deals")
    for notes, count in remarks.items():
        boards = f"in {plural(count, 'board')}, " if count > 1 else ""
        note(f"Note: {name}: {boards}{notes}" if notes else f"Note: {name}: and {plural(count, 'more note')}")


def _worded(notes: list[str]) -> str:
    return "; ".join(map(with_flags, notes))


def _named(source: str, error: InputError | OSError, deal_flag: str | None) -> BoardError:
    if isinstance(error, InputError):
        return BoardError(f"{name_of(source)}: {with_flags(error)}")
    is_number = isinstance(error, FileNotFoundError) and re.fullmatch(r"[0-9][-,0-9]*|@.+", source)
    way = f"write {deal_flag} {source}" if deal_flag else f"`fcq deal {source}` prints the board"
    hint = f"; for numbered deals, {way}" if is_number else ""
    return BoardError(f"{name_of(source)}: {(error.strerror or 'cannot be read').lower()}{hint}")
