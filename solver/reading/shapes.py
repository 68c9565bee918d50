"""Deciding whether the tableau was written as columns, as rows, or in dealing order."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from fcq.solver.board import Board, Cards
from fcq.solver.cards import DECK, Card
from fcq.solver.deals import deal
from fcq.solver.errors import BoardError
from fcq.solver.reading.columns import read_columns
from fcq.solver.reading.headings import check_labels
from fcq.solver.reading.layouts import Layout, LayoutError
from fcq.solver.reading.lines import Line
from fcq.solver.reading.rows import Rows, read_rows
from fcq.solver.reading.sheet import Sheet
from fcq.solver.reading.words import split_words
from fcq.solver.rules import MAX_COLUMNS, Rules

Cells = tuple[Card | None, ...]
LaidOut = tuple[tuple[Cards, ...], Cells]

TAPER_WORTH_A_NOTE = 3  # cards; the columns of a game that has just begun taper by less


def lay_out(rules: Rules, cells: Cells, sheet: Sheet, layout: Layout | None, notes: list[str]) -> LaidOut:
    """The sheet's columns, and the cells with any cards that are dealt to them."""
    body = sheet.body
    if (
        len(body) != rules.columns
        and len(written := _written(body)) == 1
        and _is_whole_deal(written[0], rules)
    ):
        body = _split_at_separators(written[0], rules)
        if len(body) == 1:
            return _dealt(rules, cells, body[0], layout, notes)
    lines = _written(body)
    check_labels(lines)
    if len(lines) > MAX_COLUMNS and all(len(line.cards) == 1 and line.label is None for line in lines):
        whole = replace(lines[0], words=[word for line in lines for word in line.words])
        if _is_whole_deal(whole, rules):
            if not layout:
                raise LayoutError("a card on each line could be listed by columns or by rows")
            return _dealt(rules, cells, whole, layout, notes)

    stated = layout or _layout_of_labels(lines)
    rows = None
    if stated != "columns" and lines and all(line.cards for line in lines):
        rows = read_rows(lines, sheet.rules_drawn, rules.columns)
    if stated == "rows" and lines and not rows:
        raise BoardError(
            f"the lines do not make rows of {rules.columns} columns; line the cards up or put - in each gap, "
            "or give --stacks-num"
        )
    if stated == "rows" and not layout and not sheet.rules_drawn and _is_fresh_as_columns(lines, rules):
        raise LayoutError  # some players call the columns rows
    if rows and (stated or _are_rows(rows, body, rules)):
        if not layout:
            notes.append("read the lines as rows, as on a screen")
        return tuple(rows.columns), cells
    if not stated and _taper_like_rows(body, rules):
        if not rows:
            raise LayoutError("the lines could be columns, or rows that need lining up or - in each gap")
        if len(lines[0].cards) - len(lines[-1].cards) >= TAPER_WORTH_A_NOTE:
            notes.append("read the lines as columns, though they could be rows (--layout chooses)")
    if not layout:
        _check_enough_columns(body, rules)
    return tuple(read_columns(body, rules.columns, notes)), cells


def _written(body: list[Line]) -> list[Line]:
    return [line for line in body if line.kind != "blank"]


@lru_cache
def _fresh(rules: Rules) -> Board:
    """A new deal, for its shape."""
    return deal(1, rules)


def _heights(columns: list[Cards] | tuple[Cards, ...]) -> list[int]:
    return list(map(len, columns))


def _is_fresh_as_columns(lines: list[Line], rules: Rules) -> bool:
    return [len(line.cards) for line in lines] == _heights(_fresh(rules).columns)


def _taper_like_rows(body: list[Line], rules: Rules) -> bool:
    """Whether no line is longer than the one above, as is always so of rows and seldom of columns."""
    lines = _written(body)
    counts = [len(line.cards) for line in lines]
    if len(lines) < 2 or _is_fresh_as_columns(lines, rules) or _skip_a_line(body):
        return False
    return counts == sorted(counts, reverse=True) and 1 < counts[0] <= rules.columns


def _skip_a_line(body: list[Line]) -> bool:
    """Whether the lines are unevenly spaced, as columns are around an empty one."""
    at = [index for index, line in enumerate(body) if line.kind != "blank"]
    return len({below - above for above, below in pairwise(at)}) > 1


def _layout_of_labels(lines: list[Line]) -> Layout | None:
    if lines and all(line.stem == "row" for line in lines):
        return "rows"
    if any(line.kind == "empty" or line.label == "" or line.stem for line in lines):
        return "columns"
    return None


def _are_rows(rows: Rows, body: list[Line], rules: Rules) -> bool:
    """Whether lines that could be rows are meant as rows. Raises BoardError if there is no telling."""
    lines = _written(body)
    as_columns = [tuple(line.cards) for line in lines]
    could_be_columns = len(lines) <= rules.columns
    all_columns_given = could_be_columns and len(body) >= rules.columns
    if all_columns_given and not rows.rows_with_gaps and not all(rows.columns):
        return False  # the standard form, which happens to run from its longest column to its shortest
    if as_columns == [cards for cards in rows.columns if cards]:
        return False

    fresh_as_rows = _heights(rows.columns) == _heights(_fresh(rules).columns)
    if fresh_as_rows != _is_fresh_as_columns(lines, rules):
        return fresh_as_rows
    # One gap among the right number of columns might be a slip of the space bar.
    if rows.rows_with_gaps > all_columns_given:
        return True
    breaks = [above.kind == "blank" for above, line in pairwise(body) if line.kind != "blank"]
    if len(body) == rules.columns and any(breaks) and not all(breaks):
        return False  # rows have no reason to skip a line
    if could_be_columns:
        raise LayoutError
    if len(set(_heights(rows.columns))) == 1:
        return True
    raise BoardError(
        f"{len(lines)} lines are too many for {rules.columns} columns; if they are columns, give "
        f"--stacks-num {len(lines)}; if they are rows, put - in each gap and give --layout rows"
    )


def _check_enough_columns(body: list[Line], rules: Rules) -> None:
    """A whole pack in too few columns is more likely another game than one with empty columns left out."""
    lines = _written(body)
    if len(lines) >= rules.columns or len(body) == rules.columns:
        return
    kings_open_columns = rules.game == "der_katzenschwanz"  # so a new deal may have an empty one
    if sum(len(line.cards) for line in lines) == len(DECK) * rules.decks and not kings_open_columns:
        raise BoardError(
            f"the whole pack is in {len(lines)} columns but the game has {rules.columns}; give "
            f"--stacks-num {len(lines)} or --game, or --layout columns if the other columns are empty"
        )


def _is_whole_deal(line: Line, rules: Rules) -> bool:
    dealt = sum(_heights(_fresh(rules).columns))
    return rules.columns > 1 and len(line.cards) >= dealt > 1


def _split_at_separators(line: Line, rules: Rules) -> list[Line]:
    """One line may hold all the columns or rows, with a different separator between them."""
    words = [word for word in line.words if word.card]
    separators = [line.body[left.end : right.start] for left, right in pairwise(words)]
    marks = [separator.strip() for separator in separators]
    is_marked = len(set(marks)) > 1
    if is_marked:
        separators = marks
    usual = Counter(separators).most_common(1)[0][0]
    cuts = [0, *(at for at, separator in enumerate(separators, 1) if separator != usual), len(words)]
    if not is_marked and len(cuts) - 1 != rules.columns:
        return [line]  # uneven spaces that mark nothing
    bodies = (" ".join(word.text for word in words[start:end]) for start, end in pairwise(cuts))
    return [replace(line, label=None, body=body, words=split_words(body)) for body in bodies]


def _dealt(rules: Rules, cells: Cells, line: Line, layout: Layout | None, notes: list[str]) -> LaidOut:
    """Deal the cards of one line across the columns, and any left over to the cells, as the game does."""
    fresh, cards = _fresh(rules), line.cards
    width, heights = rules.columns, _heights(fresh.columns)
    count = sum(heights)
    dealt_cells = [cell for cell, card in enumerate(fresh.cells) if card]
    spare = cards[count:]
    is_across = heights == [len(range(column, count, width)) for column in range(width)]
    if not is_across or (spare and (len(spare) != len(dealt_cells) or any(cells))):
        raise BoardError(
            f"{line.where}: {rules.game} does not deal {len(cards)} cards straight across its columns, "
            "so write a line for each column"
        )
    if spare:
        in_cells = dict(zip(dealt_cells, spare, strict=True))
        cells = tuple(map(in_cells.get, range(rules.cells)))
    if layout == "columns":
        rest = iter(cards)
        return tuple(tuple(next(rest) for _ in range(height)) for height in heights), cells
    if not layout:
        notes.append("dealt the line across the columns (--layout columns fills one column at a time)")
    return tuple(tuple(cards[column:count:width]) for column in range(width)), cells
