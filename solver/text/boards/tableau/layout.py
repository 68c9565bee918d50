"""Telling whether the tableau is in columns or in rows, and refusing it where that is in doubt."""

from fcq.solver.model.board import Cards
from fcq.solver.model.cards import ACE, DECK
from fcq.solver.model.errors import BoardError
from fcq.solver.model.messages import argument
from fcq.solver.model.rules import Rules
from fcq.solver.text.boards.board_lines import BoardLines
from fcq.solver.text.boards.cures import other_rule
from fcq.solver.text.boards.layouts import AS_COLUMNS, AS_ROWS, Layout, LayoutError
from fcq.solver.text.boards.lines.line import LABEL_ADVICE, Line
from fcq.solver.text.boards.shapes import (
    dealt_heights,
    distance,
    is_dealt_in_rows,
    is_even,
    tapers,
    transposed,
)
from fcq.solver.text.boards.tableau.columns import read_columns
from fcq.solver.text.boards.tableau.rows import read_rows
from fcq.solver.text.words import DELIMITER

_DEAL_EMPTY_COLUMNS = ("der_katzenschwanz", "die_schlange")
_AS_COLUMN = "start it with ':'"
_LINE_UP = "line the cards up or put - in each gap"


class Tableau:
    """The lines of a board's tableau. `counts` has the number of cards on each."""

    def __init__(self, found: BoardLines, rules: Rules) -> None:
        self.found, self.rules, self.width, self.lines = found, rules, rules.columns, found.written
        self.counts, self.dealt = [len(line.cards) for line in self.lines], dealt_heights(rules)
        self.rows, self.columns = read_rows(self.lines, self.width), read_columns(found.body, self.width)
        is_all_in_play = found.in_play.total() == len(DECK) * rules.decks
        self.is_whole = is_all_in_play or sum(self.counts) >= sum(self.dealt)  # a deal's worth of cards

    def read(self, given: Layout | None, in_doubt: Layout | None) -> list[Cards]:
        """The game's columns. Raises BoardError."""
        layout, notes = given or self._layout() or in_doubt, self.found.notes
        ends = self.lines[:1] + self.lines[-1:]
        if odd := [line.where for line in ends if self._stands_out(line, layout, given)]:
            like_rows = any(self._are_nearer(part) for part in (self.counts[1:], self.counts[:-1]))
            cause = f"{'the lines look like rows, and ' * like_rows}{' or '.join(odd)} {LABEL_ADVICE}"
            may_be_a_row = like_rows and self.rows and layout != "rows"
            raise BoardError(cause + "; if not, " + ("give " + AS_ROWS if may_be_a_row else _AS_COLUMN))
        if not layout:
            raise LayoutError
        columns = self._as_rows(given) if layout == "rows" and self.lines else self._as_columns(given)
        if not given and (layout == "rows" or self._could_be_rows()):
            doubt = "though they could be rows (" + argument("layout") + " chooses)"
            notes.append(f"read the lines as {layout}, " + ("as on a screen" if layout == "rows" else doubt))
        if (lacking := self.width - len(columns)) and (layout == "columns" or self.is_whole):
            added = f"{lacking} empty ones" if lacking > 1 else "an empty one"
            notes.append(f"{len(columns)} of {self.width} columns are given, so added {added} on the right")
        return columns + [()] * lacking

    def _layout(self) -> Layout | None:
        """None where there is no telling."""
        lines, counts, rows, width = self.lines, self.counts, self.rows, self.width
        has_marks = any(line.has_marks for line in lines)
        is_dealt_columns = counts == self.dealt != transposed(self.dealt)
        is_dealt_rows = [*filter(None, counts)] == transposed(self.dealt) != self.dealt
        if lines and all(line.stem == "row" for line in lines):  # but some players call the columns rows
            return None if is_dealt_columns and not has_marks else "rows"
        if is_dealt_columns or any(line.stem or not line.cards for line in lines):
            return None if is_dealt_rows else "columns"
        has_all = len(lines) <= width <= len(self.found.body)
        slips = has_all and not has_marks  # one gap among a line for each column may be a stray space
        if is_dealt_rows or (rows and rows.gaps > slips):
            return "rows"
        if not (rows or tapers(counts)) or max(len(lines), counts[0]) > width or self._lacks_columns():
            return "columns"

        if rows and (rows.gaps or any(line.words[-1].is_gap for line in lines)):
            return None
        colons = all(line.label == "" for line in lines)
        are_unlikely_rows = rows and not self._are_nearer(counts)
        if counts[0] < width:  # as rows, they would leave the last column empty
            return "columns" if colons or (has_all and are_unlikely_rows) else None
        is_fc_solves = len(lines) == width and not any(DELIMITER.search(line.body) for line in lines)
        return "columns" if is_fc_solves and (colons or are_unlikely_rows) else None

    def _could_be_rows(self) -> bool:
        is_marked = any(line.label is not None for line in self.lines) and not self._are_nearer(self.counts)
        is_dealt = self.counts == self.dealt != transposed(self.dealt)
        return tapers(self.counts) and self.counts[0] <= self.width and not is_marked and not is_dealt

    def _are_nearer(self, rows: list[int]) -> bool:
        """Whether rows of these lengths are more like a new deal than the lines are as columns."""
        is_nearer = distance(transposed(rows), self.dealt) < distance(self.counts, self.dealt)
        return tapers(rows) and (self.is_whole or rows[0] == self.width) and is_nearer

    def _lacks_columns(self) -> bool:
        """A whole deal in too few columns is another game's, unless it shows where the empty ones are."""
        if not self.is_whole or len(self.lines) >= self.width:
            return False
        is_new = is_even(self.dealt) and (is_even(self.counts) or is_dealt_in_rows(self.counts))
        is_exact = len(self.found.body) == self.width or (self.columns[0] and self.columns[-1])
        return is_new or not is_exact or len(self.columns) < self.width

    def _stands_out(self, edge: Line, layout: Layout | None, given: Layout | None) -> bool:
        """Whether a first or last line is unlike the rest, and could be the cells or aces at home."""
        found, width = self.found, self.width
        room = 0 if found.cells and found.cells.words else self.rules.cells
        cards = [card for card in edge.cards if found.foundations or card.rank != ACE]
        rest = [line for line in self.lines if line is not edge]
        are_other_rows = is_dealt_in_rows(self.counts) and self.counts[0] != width
        is_a_deal = self.is_whole and (self.counts == self.dealt or is_even(self.counts) or are_other_rows)
        if edge.label is not None or not edge.cards or len(cards) > room or not rest or is_a_deal:
            return False
        if all(line.label is not None for line in rest):
            return True
        if layout == "rows" and self.rows:
            return found.span(rest) == len(rest) and found.span(self.lines) > len(self.lines)
        rows, counts = read_rows(rest, width), [len(line.cards) for line in rest]
        return (
            (given != "columns" and (bool(rows and rows.gaps) or self._are_nearer(counts)))
            or width < len(self.lines) <= width + 2
            or found.span(rest) <= width < found.span(self.lines)
            or (edge.has_marks and not any(line.has_marks for line in rest))
        )

    def _as_rows(self, given: Layout | None) -> list[Cards]:
        if not self.rows:
            cure = (
                f"{_LINE_UP}, or give " + argument("columns") + ", or " + AS_COLUMNS + " if they are columns"
            )
            raise BoardError(f"the lines do not make rows of {self.width} columns; " + cure)
        if not given and self.is_whole and (shown := len(self.rows.columns)) < self.width:
            raise BoardError(self._other_width(shown) + ", or " + AS_ROWS + " if the other columns are empty")
        return self.rows.columns

    def _as_columns(self, given: Layout | None) -> list[Cards]:
        count, across = len(self.lines), max(self.counts, default=0)
        wider = read_rows(self.lines, across) if across > self.width else None
        if count <= self.width and (given or not (self._lacks_columns() or (wider and wider.gaps > 1))):
            is_whole = self.is_whole and self.rules.game not in _DEAL_EMPTY_COLUMNS
            if len(self.columns) > count > 0 and (is_whole or len(self.found.body) > self.width):
                empty = ", ".join(str(at) for at, cards in enumerate(self.columns, 1) if not cards)
                self.found.notes.append(f"read what is blank or left out as empty (column {empty})")
            return self.columns
        as_columns = self._other_width(count) + ", or write ':' for each empty column" * (count < self.width)
        if self.is_whole and is_dealt_in_rows(self.counts) and across != self.width:
            as_rows = "read as rows, " + self._other_width(across) + ", with " + AS_ROWS
            as_cells = f"; or {self.lines[-1].where} {LABEL_ADVICE}" * (count > self.width)
            raise BoardError(as_columns + "; or, " + as_rows if is_even(self.counts) else as_rows + as_cells)
        if is_dealt_in_rows(self.counts) or (tapers(self.counts) and not is_even(self.counts)):
            cure = argument("columns", across) + " " + AS_ROWS if across > self.width else AS_ROWS
            as_columns = f"if the lines are rows, {_LINE_UP} and give " + cure + "; if not, " + as_columns
        raise BoardError(as_columns)

    def _other_width(self, count: int) -> str:
        sizes = f"the board has {count} columns but the game has {self.width}"
        return f"{sizes}; " + other_rule("columns", count)
