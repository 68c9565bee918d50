"""Finding winnable deals of a chosen grade."""

from collections.abc import Callable, Iterable, Iterator

from fcq.solver.deals import deal_packed
from fcq.solver.model.settings import Settings
from fcq.solver.packing import unpack_sound_board
from fcq.solver.results.record import Record
from fcq.solver.solving.grades import has_grade
from fcq.solver.solving.solver import Solver


def pick(
    grade: str, deals: Iterable[int], settings: Settings, poll: Callable[[], object] | None = None
) -> Iterator[Record]:
    """The record of each of these deals that has the grade and is won within the limits.

    `poll` is called before each deal, and as a Solver calls it.
    """
    solver, rules = Solver(settings, poll), settings.rules
    for number in deals:
        if poll:
            poll()
        packed = deal_packed(number, rules, settings.numbering)
        if has_grade(packed, rules, grade):
            outcome = solver.solve(unpack_sound_board(packed, rules))
            if outcome.verdict == "solved":
                yield Record(settings, outcome, deal=number)
