"""Boards, lists of deals, records and solutions as text.

One rule holds for them all: an input has exactly one reading that accounts for all its cards or numbers, or
it is refused, with the cause and the way to choose.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from fcq.solver.model.board import Board
from fcq.solver.model.errors import BoardError
from fcq.solver.model.rules import UNNAMED, NamedRules

MAX_BOARD_BYTES = 64 * 1024
Layout = Literal["columns", "rows"]  # what a board's lines are
LAYOUTS: tuple[Layout, ...] = ("columns", "rows")


class Asked(NamedTuple):
    """What a caller says of a board. `in_doubt` is a layout that chooses only where the lines do not."""

    rules: NamedRules = UNNAMED
    layout: Layout | None = None
    in_doubt: Layout | None = None


class Reading(NamedTuple):
    """A board, what had to be interpreted to get it, and what its file states of its rules."""

    board: Board
    notes: Sequence[str] = ()
    stated: NamedRules = UNNAMED


def check_size(size: int, where: str = "") -> None:
    if size > MAX_BOARD_BYTES:
        raise BoardError(f"{where}too big for a board: the limit is {MAX_BOARD_BYTES // 1024} KiB")
