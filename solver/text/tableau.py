"""The two readings of a tableau's lines, as columns and as rows, and the one place that decides between them.

A reading is taken if it fits the game and has better evidence than the other. Any other lines are refused.
"""

import math
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from fcq.solver.deals import deal
from fcq.solver.model.board import Cards
from fcq.solver.model.cards import ACE
from fcq.solver.model.errors import BoardError, argument, joined
from fcq.solver.model.rules import MAX_COLUMNS, Rules
from fcq.solver.text import Asked, Layout
from fcq.solver.text.lines import LABEL_ADVICE, Line, other_rule, written
from fcq.solver.text.words import DELIMITER

HOLE_WIDTH = 3  # a card and a space
Places = list[list[int]]  # for each row, the column of each word


class Evidence(IntEnum):
    NONE = 0
    FORM = 1  # of columns, as fc-solve has them; or of rows, with a gap that may be a stray space
    OTHER_DEAL = 2  # the shape of a new deal, but across another number of columns
    CERTAIN = 3  # the shape of this game's new deal, labels, or the gaps of rows


class Tableau(NamedTuple):
    layout: Layout
    columns: list[Cards]  # as many as the lines show; none for rows whose gaps cannot be placed
    evidence: Evidence
    fits: bool = True
    could_be_rows: bool = False  # for bare lines that make a square


class Shape(NamedTuple):
    """Of a game's new deals."""

    heights: list[int]  # none if they differ from deal to deal
    cells: tuple[bool, ...]  # which of them get a card
    cards: int  # in the tableau


def read_tableau(body: list[Line], rules: Rules, asked: Asked, cell_room: int) -> Tableau:
    """`cell_room` is how many cards a line without a label could put in the cells. Raises BoardError."""
    readings = _readings(body, rules, asked.layout)
    found = _decided(readings, asked, rules.columns)
    edges = {} if is_new_deal(body, rules) else _doubtful_edges(body, rules, found, asked, cell_room)
    if found and not edges:
        return found
    if any(each.evidence == Evidence.OTHER_DEAL for each in readings[:1]):
        readings = [each for each in readings if each.evidence]
    advice = [_advice(each, rules) for each in sorted(readings, key=lambda each: -each.evidence)]
    if len(readings) > 1 and all(each.fits and each.columns for each in readings):
        ways = argument("layout", "columns") + " or " + argument("layout", "rows")
        advice = ["the lines could be columns or rows; give " + ways]
    if edges:
        like_rows = "the lines look like rows, and " * any(edges.values())
        doubt = f"{like_rows}{' or '.join(edges)} {LABEL_ADVICE}; if not, start each column with ':'"
        is_other_deal = any(each.evidence == Evidence.OTHER_DEAL for each in readings)
        advice = (
            [*advice, doubt]
            if is_other_deal
            else [doubt, *advice]
            if not found or not asked.layout
            else [doubt]
        )
    nothing = f"the lines do not make rows of {rules.columns} columns; give " + argument("layout", "columns")
    raise BoardError(joined("; or ", advice or [nothing]))


@lru_cache
def shape_of(rules: Rules) -> Shape:
    deals = [deal(number, rules) for number in range(1, 5)]
    first, *others = heights = [list(map(len, each.columns)) for each in deals]
    is_fixed = all(other == first for other in others)
    return Shape(first if is_fixed else [], tuple(map(bool, deals[0].cells)), max(map(sum, heights)))


def is_new_deal(body: list[Line], rules: Rules) -> bool:
    counts, heights = [len(line.cards) for line in body if line.cards], shape_of(rules).heights
    return bool(counts) and counts in (heights, _across(heights))


def _across(heights: list[int]) -> list[int]:
    """How many cards each row has."""
    return [sum(height > depth for height in heights) for depth in range(max(heights, default=0))]


def _decided(readings: list[Tableau], asked: Asked, width: int) -> Tableau | None:
    """Rows need evidence, since rows that have lost their gaps look like any others."""
    rivals = [each for each in readings if len(each.columns) <= width or each.evidence]
    best = [each for each in rivals if each.evidence == max(other.evidence for other in rivals)]
    if len(best) == 1 and best[0].fits and (best[0].layout == "columns" or best[0].evidence or asked.layout):
        return best[0]
    return next((each for each in rivals if each.layout == asked.in_doubt and each.fits), None)


def _advice(reading: Tableau, rules: Rules) -> str:
    count, layout = len(reading.columns), argument("layout", reading.layout)
    if reading.fits:
        gaps = "line the cards up or put - in each gap, and " * (
            reading.layout == "rows" and not reading.evidence
        )
        return f"if the lines are {reading.layout}, {gaps}give " + layout
    sizes = f"the board has {count} columns but the game has {rules.columns}; " + other_rule("columns", count)
    if reading.layout == "rows":
        return (
            "read as rows, "
            + sizes
            + (", or " + layout + " if the rest are empty" if count < rules.columns else "")
        )
    return sizes + ", or write ':' for each empty column" * (count < rules.columns)


def _is_as_fc_solves(line: Line) -> bool:
    is_plain = line.label == "" and not DELIMITER.search(line.body)
    return is_plain or line.body.split() == list(map(str, line.cards))


def _readings(body: list[Line], rules: Rules, layout: Layout | None) -> list[Tableau]:
    lines, width, shape = written(body), rules.columns, shape_of(rules)
    counts = [len(line.cards) for line in lines]
    says_rows = bool(lines) and all(line.stem == "row" for line in lines)
    says_columns = not says_rows and any(line.stem or not line.cards for line in lines)

    def judged(name: Layout, columns: list[Cards], shown: int, evidence: Evidence) -> Tableau:
        """A whole deal must show any empty column, or it is another game's."""
        heights = list(map(len, columns))
        if heights == shape.heights and heights != _across(heights):  # a square has that shape either way
            return Tableau(name, columns, Evidence.CERTAIN)
        is_doubtful = shown > width or (shown < width and sum(counts) >= shape.cards and not layout)
        filled = list(filter(None, columns))
        if is_doubtful and is_even(list(map(len, filled))) and sum(counts) >= shape.cards:
            return Tableau(name, columns if len(filled) == width else filled, Evidence.OTHER_DEAL, fits=False)
        is_exact = len(columns) == width and (len(body) == width or bool(columns[0] and columns[-1]))
        fits = not is_doubtful or is_exact
        return Tableau(name, columns, evidence if shown <= width else Evidence.NONE, fits)

    found, columns = [], _columns(body, width)
    rows, gaps = _rows([line for line in lines if line.cards], width)
    spacing = {below - above for above, below in pairwise(at for at, line in enumerate(body) if line.cards)}
    if layout != "rows":
        is_likelier = len(columns) == width and _is_playable(columns, rules) and not _is_playable(rows, rules)
        is_square = counts == [width] * width or counts == shape.heights == _across(counts)
        has_colons = all(line.label == "" for line in lines) and max(counts, default=0) < width
        has_blanks = len(lines) + 1 < len(body) == width and spacing != {1}
        has_form = (
            is_likelier or (is_square and all(map(_is_as_fc_solves, lines))) or has_colons or has_blanks
        )
        reading = judged("columns", columns, len(lines), Evidence(3 if says_columns else has_form))
        is_bare = not (layout or says_columns or any(line.label == "" for line in lines))
        found.append(reading._replace(could_be_rows=is_square and is_bare))
    if layout != "columns" and rows:
        has_marks = any(line.has_marks for line in lines)
        is_certain = says_rows or gaps > (len(lines) <= width and not has_marks)
        reading = judged("rows", rows, len(rows), Evidence(3 if is_certain else gaps > 0 or has_marks))
        is_possible = len(spacing) <= 1 and not says_columns
        found += [reading] * bool(layout or is_possible or list(map(len, rows)) == shape.heights != counts)
    elif layout != "columns" and counts[1:] and counts == sorted(counts, reverse=True) and not says_columns:
        found += [Tableau("rows", [], Evidence.NONE)] * (counts[0] <= width and not layout)
    return found[:1] if found[1:] and found[0].columns == found[1].columns else found


def _doubtful_edges(
    body: list[Line], rules: Rules, found: Tableau | None, asked: Asked, cell_room: int
) -> dict[str, bool]:
    """First or last lines that may be the cells or aces at home, and whether the rest are then rows."""
    places, doubtful = [at for at, line in enumerate(body) if line.kind != "blank"], dict[str, bool]()
    for size, is_first in ((1, True), (1, False), (2, True), (2, False)) if places[3:] else ():
        cut = places[size - 1] + 1 if is_first else places[-size]
        edge, rest = (body[:cut], body[cut:]) if is_first else (body[cut:], body[:cut])
        edge, lines = written(edge), written(rest)
        cards = [card for line in edge for card in line.cards if card.rank != ACE]
        if len(cards) > cell_room or any(line.label is not None or not line.cards for line in edge):
            continue
        others = [each for each in _readings(rest, rules, asked.layout) if each.fits and each.columns]
        rows = [each for each in others if each.layout == "rows" and not asked.layout]
        stands_apart = all(line.label is not None for line in lines) or (
            places[-1] - places[0] >= max(rules.columns, len(places))
            and len(lines) <= rules.columns
            and len({below - above for above, below in pairwise(places)}) > 1
        )
        reads_better = any(
            each.evidence > (found.evidence if found else Evidence.NONE)
            or (_is_playable(each.columns, rules) and not (found and _is_playable(found.columns, rules)))
            for each in rows
        )
        is_odd = edge[0].has_marks and not any(line.has_marks for line in lines) and not asked.layout
        if others and (stands_apart or reads_better or is_odd or (not found and len(lines) == rules.columns)):
            doubtful[edge[0].where] = reads_better
    return doubtful


def _is_playable(columns: list[Cards], rules: Rules) -> bool:
    """Whether play could have led here: a column grows past its dealt height only by building."""
    dealt = max(shape_of(rules).heights, default=shape_of(rules).cards)
    pairs = [pair for column in columns for pair in pairwise(column[dealt - 1 :])]
    return any(all(rules.builds(card, onto, base) for onto, card in pairs) for base in rules.bases)


def is_even(heights: list[int]) -> bool:
    """Whether these are the columns of a pack that was dealt straight across."""
    return len(heights) > 1 and heights == sorted(heights, reverse=True) and heights[-1] >= heights[0] - 1


def _columns(body: list[Line], width: int) -> list[Cards]:
    """The columns that the lines show, which may be more or fewer than `width`."""
    lines, places = written(body), [at for at, line in enumerate(body) if line.kind != "blank"]
    numbered = {line.number: tuple(line.cards) for line in lines}
    numbers = range(width) if 0 in numbered else range(1, width + 1)
    if len(numbered) == len(lines) and all(number in numbers for number in numbered):
        last = max(filter(None, numbered), default=width)
        return [numbered.get(number, ()) for number in numbers if number <= last]

    # Blank lines are empty columns as far as the game needs more columns, and padding beyond that.
    needed = width - len(lines)
    between = [below - above - 1 for above, below in pairwise(places)]
    if sum(between) > needed and all(between):  # double spacing, perhaps of the empty columns too
        between = [(blanks - 1) // (1 if sum(between) - len(between) <= needed else 2) for blanks in between]
    if sum(between) > needed or all(line.label is not None for line in lines):
        return [tuple(line.cards) for line in lines]
    needed -= sum(between)
    above, below = places[0], len(body) - 1 - places[-1]
    above = 0 if above > needed and below >= needed else min(above, needed)
    columns: list[Cards] = [()] * above
    for line, blanks in zip(lines, [*between, min(below, needed - above)], strict=True):
        columns += [tuple(line.cards), *[()] * blanks]
    return columns


def _rows(lines: list[Line], width: int) -> tuple[list[Cards], int]:
    """The columns of lines that can be rows, and how many of those show a gap where a column has ended."""
    if lines and len(lines[0].words) > width and all(line.words[0].is_gap for line in lines):  # bullets
        lines = [line._replace(words=line.words[1:]) for line in lines]
    for places in filter(None, _placings(lines, width) if lines else ()):
        columns: list[Cards] = [()] * (max(map(max, places)) + 1)
        gaps = 0
        for depth, (line, row) in enumerate(zip(lines, places, strict=True)):
            filled = {at: word.card for word, at in zip(line.words, row, strict=True) if word.card}
            if len(filled) < len(line.cards) or any(len(columns[at]) != depth for at in filled):
                break
            for at, card in filled.items():
                columns[at] += (card,)
            # Gaps left of the first column may be no more than an indent.
            has_hole = max(filled) - next(at for at, cards in enumerate(columns) if cards) >= len(filled)
            gaps += has_hole or len(filled) < len(row) == width != len(lines)
        else:
            return (columns, gaps) if len(columns) <= MAX_COLUMNS else ([], 0)
    return [], 0


def _placings(lines: list[Line], width: int) -> Iterator[Places | None]:
    """Each way to tell which column a word is in: by delimiters, by marks, by lining up, or by its turn."""
    fields = [[len(DELIMITER.findall(line.body, 0, word.start)) for word in line.words] for line in lines]
    margin = min(min(row[0] for row in fields), max(0, max(row[-1] for row in fields) + 1 - width))
    margin = 1 if all(line.body.lstrip().startswith("|") for line in lines) else margin  # a table's border
    yield [[field - margin for field in row] for row in fields] if any(map(any, fields)) else None
    in_turn = None if _has_hole(lines) else [list(range(len(line.words))) for line in lines]
    yield in_turn if any(line.has_marks for line in lines) else None
    if not any("\t" in line.body for line in lines):
        # With two spaces for a gap, a 10 shifts the rest of its row.
        shifts = [accumulate((len(word.text) - 2 for word in line.words), initial=0) for line in lines]
        yield _lined_up(
            [[word.start - next(by) for word in line.words] for line, by in zip(lines, shifts, strict=True)],
            width,
        )
        yield _lined_up([[word.start for word in line.words] for line in lines], width)
        yield _lined_up([[word.end - 2 for word in line.words] for line in lines], width)
    yield in_turn


def _lined_up(edges: Places, width: int) -> Places | None:
    """Words that share an edge lie in one column. An empty column shows as a wider distance to the next."""
    stops = sorted({edge for row in edges for edge in row})
    distances = [right - left for left, right in pairwise(stops)] or [HOLE_WIDTH]
    if min(distances) < HOLE_WIDTH:
        return None
    pitch = math.gcd(*distances) if math.gcd(*distances) >= HOLE_WIDTH else min(distances)
    columns = [0, *accumulate(round(distance / pitch) for distance in distances)][: len(stops)]
    columns = columns if columns[-1] < width else list(range(len(stops)))
    indent = max(0, min(stops[0] // pitch, width - 1 - columns[-1]))
    return [[columns[stops.index(edge)] + indent for edge in row] for row in edges]


def _has_hole(lines: list[Line]) -> bool:
    margin, widest = min(line.words[0].start for line in lines), max(len(line.words) for line in lines)
    return any(
        len(space) > HOLE_WIDTH or len(DELIMITER.findall(space)) > 1
        for line in lines
        if len(line.words) < widest
        for space in ("," + line.body[margin : line.words[0].start], *line.spaces)
    )
