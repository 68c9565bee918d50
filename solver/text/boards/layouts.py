"""What a board's lines can be."""

from typing import Literal

from fcq.solver.model.errors import BoardError
from fcq.solver.model.messages import argument

Layout = Literal["columns", "rows"]
LAYOUTS: tuple[Layout, ...] = ("columns", "rows")
AS_COLUMNS, AS_ROWS = argument("layout", "columns"), argument("layout", "rows")  # for messages


class LayoutError(BoardError):
    """Lines that could be columns or rows."""

    def __init__(self, doubt: str = "the lines could be columns or rows") -> None:
        super().__init__(f"{doubt}; give " + AS_COLUMNS + " or " + AS_ROWS)
