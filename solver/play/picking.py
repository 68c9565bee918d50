"""Finding winnable boards of a chosen grade."""

from fcq.solver.deals import deal_packed
from fcq.solver.model.board import Board
from fcq.solver.model.outcome import Poll
from fcq.solver.model.settings import Settings
from fcq.solver.packing import pack_board, unpack_sound_board
from fcq.solver.results.record import Record
from fcq.solver.solving.grades import has_grade
from fcq.solver.solving.solver import Solver


class Picker:
    def __init__(self, grade: str, settings: Settings, poll: Poll = None) -> None:
        self._grade, self._settings, self._solver = grade, settings, Solver(settings, poll)

    def pick(self, item: int | tuple[str, Board]) -> Record | None:
        """The record of a deal, or of a board with its name, if it plays like the grade and is not lost."""
        settings = self._settings
        if isinstance(item, int):
            source, number, packed = None, item, deal_packed(item, settings.rules, settings.numbering)
        else:
            source, number, packed = item[0], None, pack_board(item[1])
        if not has_grade(packed, settings.rules, self._grade):
            return None
        board = unpack_sound_board(packed, settings.rules)
        if (outcome := self._solver.solve(board)).verdict == "unsolvable":
            return None
        return Record(settings, outcome, source=source, deal=number, given=board)
