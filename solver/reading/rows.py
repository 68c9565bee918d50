"""Reading lines as rows, the way that cards lie on a screen."""

import math
from itertools import accumulate, pairwise
from typing import NamedTuple

from fcq.solver.board import Cards
from fcq.solver.reading.lines import Line
from fcq.solver.reading.words import DELIMITER, Word, split_words

Places = list[list[int]]  # for each row, the column of each word
HOLE_WIDTH = 3  # a card and a space


class Rows(NamedTuple):
    """The columns that rows make, and how many rows show a gap where a column has ended."""

    columns: list[Cards]
    rows_with_gaps: int


def read_rows(lines: list[Line], rules_drawn: list[Line], width: int) -> Rows | None:
    """None if the lines can't be the rows of `width` columns."""
    if any(len(line.words) > width for line in lines):
        return None
    guides = [line for line in rules_drawn if len(line.words) == width][:1]
    for places in (
        _by_delimiters(lines, width),
        None if guides else _by_holes(lines),
        _by_alignment(lines, guides, width),
        _in_order(lines, width),
    ):
        if places and (rows := _stack(lines, places, width)):
            return rows
    return None


def _stack(lines: list[Line], places: Places, width: int) -> Rows | None:
    columns: list[Cards] = [()] * width
    with_gaps = 0
    for depth, (line, row) in enumerate(zip(lines, places, strict=True)):
        for word, column in zip(line.words, row, strict=True):
            if column >= width or (word.card and len(columns[column]) != depth):
                return None
            if word.card:
                columns[column] += (word.card,)
        # Gaps left of the first column may be no more than an indent or a bullet.
        left = next(column for column, cards in enumerate(columns) if cards)
        with_gaps += row[-1] - left + 1 > len(line.cards)
    return Rows(columns, with_gaps)


def _by_delimiters(lines: list[Line], width: int) -> Places | None:
    """Fields between commas, tabs and the like, as a spreadsheet saves them."""
    places = [[len(DELIMITER.findall(line.body, 0, word.start)) for word in line.words] for line in lines]
    if not any(map(any, places)) or any(len(set(row)) < len(row) for row in places):
        return None
    margin = min(row[0] for row in places)
    if all(line.body.lstrip().startswith("|") for line in lines):
        margin = 1  # a table's border
    else:  # empty fields on the left are empty columns, as far as there is room for them
        margin = min(margin, max(0, max(row[-1] for row in places) + 1 - width))
    return [[place - margin for place in row] for row in places]


def _by_holes(lines: list[Line]) -> Places | None:
    """Two spaces stand for each absent card. Such rows do not line up, because each 10 shifts the rest."""
    spaces = [
        [
            line.body[start : word.start]
            for start, word in zip([0, *(word.end for word in line.words)], line.words, strict=False)
        ]
        for line in lines
    ]
    usual = min((len(space) for row in spaces for space in row[1:]), default=0)
    if usual not in (1, 2) or any(space.strip(" ") for row in spaces for space in row):
        return None
    pitch, places = usual + 2, []
    for indent, *between in spaces:
        steps = [len(indent), *(len(space) + 2 for space in between)]
        if any(step % pitch for step in steps):
            return None
        places.append([offset // pitch for offset in accumulate(steps)])
    return places


def _by_alignment(lines: list[Line], guides: list[Line], width: int) -> Places | None:
    """Words that lie under one another."""
    rows = [_on_screen(line) for line in (*lines, *guides)]
    bands: list[list[int]] = []
    for start, end in sorted((word.start, word.end) for row in rows for word in row):
        if bands and start < bands[-1][1]:
            bands[-1][1] = max(bands[-1][1], end)
        else:
            bands.append([start, end])
    if len(bands) > width or not all(_is_flush(band, rows) for band in bands):
        return None
    columns = _columns_of(bands, width)
    places = [[columns[sum(word.start >= end for _, end in bands)] for word in row] for row in rows]
    return None if any(len(set(row)) < len(row) for row in places) else places[: len(lines)]


def _is_flush(band: list[int], rows: list[list[Word]]) -> bool:
    """Whether a band's cards share an edge. One that sticks out may belong to the next column."""
    cards = [word for row in rows for word in row if word.card and band[0] <= word.start < band[1]]
    return len({word.start for word in cards}) <= 1 or len({word.end for word in cards}) == 1


def _on_screen(line: Line) -> list[Word]:
    return split_words(line.body.expandtabs()) if "\t" in line.body else line.words


def _columns_of(bands: list[list[int]], width: int) -> list[int]:
    """An empty column shows only as a wider step from one band of cards to the next."""
    # Cards line up on their left or on their right edges, and that side has the more regular steps.
    by_side = ([right[side] - left[side] for left, right in pairwise(bands)] for side in (0, 1))
    steps = max(by_side, key=lambda steps: math.gcd(*steps))
    pitch = math.gcd(*steps) if math.gcd(*steps) >= HOLE_WIDTH else min(steps, default=HOLE_WIDTH)
    columns = [0]
    for step in steps:
        columns.append(columns[-1] + round(step / pitch))
    if columns[-1] >= width:
        return list(range(len(bands)))
    indent = min(bands[0][0] // pitch, width - 1 - columns[-1])
    return [column + indent for column in columns]


def _in_order(lines: list[Line], width: int) -> Places | None:
    """One word after another, unless a short row has a hole that could not be placed."""
    margin = min(line.words[0].start for line in lines)
    for line in lines:
        if len(line.words) < width:
            spaces = [line.body[left.end : right.start] for left, right in pairwise(line.words)]
            indent = line.body[margin : line.words[0].start]
            if len(indent) >= HOLE_WIDTH or DELIMITER.search(indent):
                return None
            if any(len(space) > HOLE_WIDTH or len(DELIMITER.findall(space)) > 1 for space in spaces):
                return None
    return [list(range(len(line.words))) for line in lines]
