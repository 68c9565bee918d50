"""What a board's lines can be."""

from typing import Literal

from fcq.solver.model.errors import BoardError

Layout = Literal["columns", "rows"]
LAYOUTS: tuple[Layout, ...] = ("columns", "rows")


class LayoutError(BoardError):
    """Lines that could be columns or rows."""

    def __init__(self, doubt: str = "the lines could be columns or rows") -> None:
        super().__init__(f"{doubt}; give --layout columns or --layout rows")
