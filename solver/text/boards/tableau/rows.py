"""Reading lines as rows, the way that cards lie on a screen."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from fcq.solver.model.board import Cards
from fcq.solver.text.boards.lines.line import Line
from fcq.solver.text.words import DELIMITER

Places = list[list[int]]  # for each row, the column of each word
HOLE_WIDTH = 3  # a card and a space


class Rows(NamedTuple):
    """The columns that rows show, and how many rows show a gap where a column has ended."""

    columns: list[Cards]
    gaps: int


def read_rows(lines: list[Line], width: int) -> Rows | None:
    """None if the lines can't be the rows of up to `width` columns."""
    if not lines or not all(line.cards for line in lines):
        return None
    if len(lines[0].words) > width and all(line.words[0].is_gap for line in lines):  # bullets
        lines = [replace(line, words=line.words[1:]) for line in lines]
    readings = (_stack(lines, places, width) for places in _placings(lines, width) if places)
    return next(filter(None, readings), None)


def _placings(lines: list[Line], width: int) -> Iterator[Places | None]:
    yield _by_delimiters(lines, width)
    if any(line.has_marks for line in lines):
        yield _in_order(lines, width)
    if not any("\t" in line.body for line in lines):
        yield _by_alignment([_unshifted(line) for line in lines], width)
        yield _by_alignment([[word.start for word in line.words] for line in lines], width)
        yield _by_alignment([[word.end - 2 for word in line.words] for line in lines], width)
    yield _in_order(lines, width)


def _unshifted(line: Line) -> list[int]:
    """Where the words would start if all were two wide: with two spaces for a gap, a 10 shifts the rest."""
    shifts = accumulate((len(word.text) - 2 for word in line.words), initial=0)
    return [word.start - shift for word, shift in zip(line.words, shifts, strict=False)]


def _stack(lines: list[Line], places: Places, width: int) -> Rows | None:
    columns: list[Cards] = [()] * (max(map(max, places)) + 1)
    gaps = 0
    for depth, (line, row) in enumerate(zip(lines, places, strict=True)):
        filled = {column: word.card for word, column in zip(line.words, row, strict=True) if word.card}
        if len(filled) < len(line.cards) or any(len(columns[column]) != depth for column in filled):
            return None
        for column, card in filled.items():
            columns[column] += (card,)
        # Gaps left of the first column may be no more than an indent.
        has_hole = max(filled) - next(at for at, cards in enumerate(columns) if cards) >= len(filled)
        gaps += has_hole or len(filled) < len(row) == width != len(lines)
    return Rows(columns, gaps) if len(columns) <= width else None


def _by_delimiters(lines: list[Line], width: int) -> Places | None:
    """Fields between commas, tabs and the like, as a spreadsheet saves them."""
    places = [[len(DELIMITER.findall(line.body, 0, word.start)) for word in line.words] for line in lines]
    margin = min(row[0] for row in places)
    if all(line.body.lstrip().startswith("|") for line in lines):
        margin = 1  # a table's border
    else:  # empty fields on the left are empty columns, as far as there is room for them
        margin = min(margin, max(0, max(row[-1] for row in places) + 1 - width))
    return [[place - margin for place in row] for row in places] if any(map(any, places)) else None


def _by_alignment(edges: list[list[int]], width: int) -> Places | None:
    """Words that share an edge lie in one column. An empty column shows as a wider distance to the next."""
    stops = sorted({edge for row in edges for edge in row})
    distances = [right - left for left, right in pairwise(stops)]
    if min(distances, default=HOLE_WIDTH) < HOLE_WIDTH:
        return None
    pitch = math.gcd(*distances) if math.gcd(*distances) >= HOLE_WIDTH else min(distances, default=HOLE_WIDTH)
    columns = [0, *accumulate(round(distance / pitch) for distance in distances)]
    if columns[-1] >= width:
        columns = list(range(len(stops)))
    indent = max(0, min(stops[0] // pitch, width - 1 - columns[-1]))
    return [[columns[stops.index(edge)] + indent for edge in row] for row in edges]


def _in_order(lines: list[Line], width: int) -> Places | None:
    """One word after another, unless a short row has a hole that could not be placed."""
    margin = min(line.words[0].start for line in lines)
    for line in (line for line in lines if len(line.words) < width):
        indent = line.body[margin : line.words[0].start]
        spaces = [line.body[left.end : right.start] for left, right in pairwise(line.words)]
        if any(
            len(space) > HOLE_WIDTH or len(DELIMITER.findall(space)) > 1 for space in (f",{indent}", *spaces)
        ):
            return None
    return [list(range(len(line.words))) for line in lines]
