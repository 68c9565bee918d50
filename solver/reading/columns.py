"""Reading lines as columns, and finding where the empty ones lie."""

from itertools import pairwise

from fcq.solver.board import Cards
from fcq.solver.errors import BoardError
from fcq.solver.reading.lines import Line


def read_columns(body: list[Line], width: int, notes: list[str]) -> list[Cards]:
    written = [line for line in body if line.kind != "blank"]
    if len(written) > width:
        raise BoardError(
            f"the board has {len(written)} columns but the game has {width}; "
            f"give --stacks-num {len(written)}, or --game"
        )
    columns = _by_number(written, width) or _with_blanks(body, width, notes)
    if absent := width - len(columns):
        added = f"{absent} empty ones" if absent > 1 else "an empty one"
        notes.append(f"{len(columns)} of {width} columns are given, so added {added} on the right")
    return columns + [()] * absent


def _by_number(lines: list[Line], width: int) -> list[Cards] | None:
    """Columns that carry numbers go where those say, and any number left out is an empty column."""
    numbered = {line.number: tuple(line.cards) for line in lines}
    numbers = range(width) if 0 in numbered else range(1, width + 1)
    if not lines or len(numbered) < len(lines) or any(number not in numbers for number in numbered):
        return None
    return [numbered.get(number, ()) for number in numbers]


def _with_blanks(body: list[Line], width: int, notes: list[str]) -> list[Cards]:
    """Blank lines are empty columns as far as the game needs more columns, and padding beyond that."""
    at = [index for index, line in enumerate(body) if line.kind != "blank"]
    written = [tuple(body[index].cards) for index in at]
    needed = width - len(written)
    if not written:
        return [()] * width
    if not needed or all(body[index].label is not None for index in at):
        return written

    between = [below - above - 1 for above, below in pairwise(at)]
    if sum(between) > needed and all(between):  # double spacing
        between = [blanks - 1 for blanks in between]
        if sum(between) > needed and not any(blanks % 2 for blanks in between):  # of the empty columns too
            between = [blanks // 2 for blanks in between]
    if sum(between) > needed:
        return written
    needed -= sum(between)
    above, below = at[0], len(body) - 1 - at[-1]
    if above > needed and below >= needed:
        above = 0
    above = min(above, needed)
    below = min(below, needed - above)

    columns: list[Cards] = [()] * above
    for cards, blanks in zip(written, [*between, below], strict=True):
        columns += [cards, *[()] * blanks]
    if len(body) != width and len(columns) > len(written):
        empty = ", ".join(str(number) for number, cards in enumerate(columns, 1) if not cards)
        notes.append(f"read some blank lines as empty columns (column {empty})")
    return columns
