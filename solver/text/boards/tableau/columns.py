"""Reading lines as columns, and finding where the empty ones lie."""

from itertools import pairwise

from fcq.solver.model.board import Cards
from fcq.solver.text.boards.lines.line import Line


def read_columns(body: list[Line], width: int) -> list[Cards]:
    """The columns that the lines show, which may be more or fewer than `width`."""
    places = [at for at, line in enumerate(body) if line.kind != "blank"]
    written = [tuple(body[at].cards) for at in places]
    numbered = {body[at].number: tuple(body[at].cards) for at in places}
    numbers = range(width) if 0 in numbered else range(1, width + 1)
    if not written:
        return [()] * width
    if len(numbered) == len(written) and all(number in numbers for number in numbered):
        last = max(filter(None, numbered), default=0)
        return [numbered.get(number, ()) for number in numbers if number <= last]
    if len(written) >= width or all(body[at].label is not None for at in places):
        return written

    # Blank lines are empty columns as far as the game needs more columns, and padding beyond that.
    needed = width - len(written)
    between = [below - above - 1 for above, below in pairwise(places)]
    if sum(between) > needed and all(between):  # double spacing, perhaps of the empty columns too
        blanks_each = 1 if sum(between) - len(between) <= needed else 2
        between = [(blanks - 1) // blanks_each for blanks in between]
    if sum(between) > needed:
        return written
    needed -= sum(between)
    above, below = places[0], len(body) - 1 - places[-1]
    above = 0 if above > needed and below >= needed else min(above, needed)
    columns: list[Cards] = [()] * above
    for cards, blanks in zip(written, [*between, min(below, needed - above)], strict=True):
        columns += [cards, *[()] * blanks]
    return columns
