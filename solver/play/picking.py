"""Finding winnable boards of a chosen grade."""

from collections.abc import Iterable, Iterator
from itertools import chain

from fcq.solver.deals import deal_packed
from fcq.solver.model.board import Board
from fcq.solver.model.outcome import Poll
from fcq.solver.model.settings import Settings
from fcq.solver.packing import pack_board, unpack_sound_board
from fcq.solver.results.record import Record
from fcq.solver.solving.grades import has_grade
from fcq.solver.solving.solver import Solver


def pick(
    grade: str,
    deals: Iterable[int],
    settings: Settings,
    poll: Poll = None,
    boards: Iterable[tuple[str, Board]] = (),
) -> Iterator[Record]:
    """The record of each of these boards, and then deals, that plays like that grade and is not lost.

    `poll` is called before each, and as a Solver calls it.
    """
    solver, rules = Solver(settings, poll), settings.rules
    given = ((source, None, pack_board(board)) for source, board in boards)
    dealt = ((None, number, deal_packed(number, rules, settings.numbering)) for number in deals)
    for source, number, packed in chain(given, dealt):
        if poll:
            poll()
        if has_grade(packed, rules, grade):
            board = unpack_sound_board(packed, rules)
            if (outcome := solver.solve(board)).verdict != "unsolvable":
                yield Record(settings, outcome, source=source, deal=number, given=board)
