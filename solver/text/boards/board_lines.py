"""Picking out the lines of each board from the text around them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from fcq.solver.model.cards import DECK, Card
from fcq.solver.model.rules import Rules
from fcq.solver.text.boards.foundations import cards_at_home, read_foundations
from fcq.solver.text.boards.lines.line import HEADERS, Line
from fcq.solver.text.words import listed, quote


@dataclass
class BoardLines:
    """`body` has the lines of the tableau, with the blank ones in and next to it."""

    cells: Line | None = None
    foundations: Line | None = None
    body: list[Line] = field(default_factory=list)
    skipped: list[Line] = field(default_factory=list)
    in_play: Counter[Card] = field(default_factory=Counter)  # in the tableau and the cells
    notes: list[str] = field(default_factory=list)
    is_complete: bool = False

    @property
    def written(self) -> list[Line]:
        return [line for line in self.body if line.kind != "blank"]

    def span(self, lines: list[Line]) -> int:
        """How many lines there are from the first of these to the last, blank ones included."""
        return self.body.index(lines[-1]) - self.body.index(lines[0]) + 1

    def take(self, line: Line) -> None:
        if line.kind == "rule" and line.text.strip() == "---" and self.in_play:
            line = replace(line, kind="blank", words=[])  # an empty column, if the game needs one
        if line.kind in ("cards", "empty", "blank"):
            self.body.append(line)
        elif all(earlier.kind == "blank" for earlier in self.body):
            self.body.clear()  # blank lines above a heading are not columns
        if line.kind in HEADERS:
            if (earlier := getattr(self, line.kind)) and earlier.cards:
                self.skipped.append(earlier)
                self.in_play -= Counter(earlier.cards if line.kind == "cells" else ())
            setattr(self, line.kind, line)
        self.skipped += [line] if line.kind == "prose" else []
        self.in_play.update(line.cards if line.kind in ("cards", "cells") else ())


def split_boards(lines: list[Line], rules: Rules) -> Iterator[BoardLines]:
    """Each board ends once every card is there. Last comes what is left over, which may be nothing."""
    found, end, pack = BoardLines(), 0, Counter(DECK * rules.decks)
    for at, line in enumerate(lines, 1):
        if end and line.kind == "foundations" and not found.cells and found.in_play.total() == 1:
            found = BoardLines()  # that was a move between two positions, such as `1. 4h`
        found.take(line)
        may_be_all = found.foundations or found.in_play.total() == pack.total()
        if may_be_all and not found.is_complete and line.kind in ("cards", *HEADERS):
            at_home = cards_at_home(read_foundations(found.foundations, found.in_play, rules))
            if found.in_play.total() + at_home.total() == pack.total() and found.in_play + at_home == pack:
                found.is_complete, end = True, _end_of_board(lines, at)
        if at == end:
            yield _with_notes(found, [line for line in lines[end:] if line.kind not in ("blank", "rule")])
            found = BoardLines()
    yield _with_notes(found, [])


def _with_notes(found: BoardLines, after: list[Line]) -> BoardLines:
    for lines, what in ((found.skipped, "the text"), (after, "what follows the board")):
        named = [*lines[:1], *(line for line in lines[1:] if line.header)][:3]  # not just a title
        if names := [f"{line.where} ({quote(line.text.strip())})" for line in named]:
            found.notes.append(f"skipped {what}, {listed(names, ', ', len(lines))}")
    return found


def _end_of_board(lines: list[Line], start: int) -> int:
    """Once every card is there, empty columns and headers may still follow, but not another board's."""
    end = start
    while end < len(lines) and lines[end].kind in ("blank", "empty", *HEADERS):
        end += 1
    if end < len(lines) and lines[end].kind == "cards":
        return next((at for at in range(start, end) if lines[at].kind in HEADERS), end)
    return end
