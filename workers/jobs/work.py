"""What a worker has in hand."""

import json
from typing import NamedTuple

from fcq.solver.model.progress import Progress


class LongSearch(NamedTuple):
    board: str  # its source, or words such as `deal 24`
    progress: Progress

    def to_text(self) -> str:
        return json.dumps([self.board, *self.progress])

    @classmethod
    def from_text(cls, text: bytes) -> "LongSearch | None":
        if not text:
            return None
        board, *figures = json.loads(text)
        return cls(board, Progress(*figures[: len(Progress._fields)]))  # a later release may say more


class Work(NamedTuple):
    """A chunk in hand."""

    worker: str
    job: str
    span: range
    search: LongSearch | None
