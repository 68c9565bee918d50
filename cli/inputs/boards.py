"""Reading a board's file."""

import re

from fcq.cli.flags import with_flags
from fcq.cli.inputs.files import name_of, read_bytes
from fcq.cli.terminal.writing import note
from fcq.solver.model.board import Board
from fcq.solver.model.errors import BoardError
from fcq.solver.model.rules import Rules
from fcq.solver.text.boards import MAX_BYTES, Layout, read_board


def load_board(
    source: str,
    rules: Rules,
    layout: Layout | None = None,
    in_doubt: Layout | None = None,
    deal_flag: str | None = None,
    first_only: bool = False,
) -> Board:
    """Read one file, or `-`, and say how it was interpreted. Raises BoardError, which names the file.

    `in_doubt` and `first_only` are as for `read_board`. `deal_flag` is how the command takes a deal's
    number, for a user who gave one in place of a file.
    """
    name = name_of(source)
    try:
        data = read_bytes(source, MAX_BYTES, "board")
        board, notes = read_board(data, rules, layout, in_doubt=in_doubt, first_only=first_only)
    except BoardError as error:
        raise BoardError(f"{name}: {with_flags(error)}") from None
    except OSError as error:
        is_number = isinstance(error, FileNotFoundError) and re.fullmatch(r"[0-9][-,0-9]*", source)
        way = f"write {deal_flag} {source}" if deal_flag else f"`fcq deal {source}` prints the board"
        hint = f"; for numbered deals, {way}" if is_number else ""
        raise BoardError(f"{name}: {(error.strerror or 'cannot be read').lower()}{hint}") from None
    if notes:
        note(f"Note: {name}: {'; '.join(map(with_flags, notes))}")
    return board
