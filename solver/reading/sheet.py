"""Picking out the lines that make the board from the text around it."""

from collections import Counter
from dataclasses import dataclass, field, replace

from fcq.solver.cards import DECK, SUITS, Card
from fcq.solver.reading.headers import read_foundations
from fcq.solver.reading.lines import HEADERS, Line
from fcq.solver.reading.words import quote
from fcq.solver.rules import Rules


@dataclass
class Sheet:
    """A board's lines. `body` has those of the tableau, with the blank lines in and next to it."""

    cells: Line | None = None
    foundations: Line | None = None
    body: list[Line] = field(default_factory=list)
    rules_drawn: list[Line] = field(default_factory=list)
    prose: list[Line] = field(default_factory=list)
    after: list[Line] = field(default_factory=list)
    _tableau: Counter[Card] = field(default_factory=Counter)

    @classmethod
    def of(cls, lines: list[Line], rules: Rules) -> "Sheet":
        sheet, end = cls(), len(lines)
        for index, line in enumerate(lines):
            sheet._take(line)
            if line.kind in ("cards", *HEADERS) and sheet._is_complete(rules):
                end = _end_of_board(lines, index + 1)
                for extra in lines[index + 1 : end]:
                    sheet._take(extra)
                break
        sheet.after = [line for line in lines[end:] if line.kind not in ("blank", "rule")]
        return sheet

    @property
    def card_lines(self) -> list[Line]:
        """The lines whose cards are in play."""
        return [line for line in (self.cells, *self.body) if line and line.words]

    def in_play(self) -> Counter[Card]:
        return self._tableau + Counter(self.cells.cards if self.cells else ())

    def count(self, foundations: tuple[int, ...]) -> Counter[Card]:
        """Every card, in play or at home."""
        cards = self.in_play()
        for pile, top in enumerate(foundations):
            cards.update(Card(rank, SUITS[pile % 4]) for rank in range(1, top + 1))
        return cards

    def notes(self) -> list[str]:
        """What was skipped."""
        notes = []
        for lines, what in ((self.prose, "the text"), (self.after, "what follows the board")):
            if lines:
                more = f" and {len(lines) - 1} more" if lines[1:] else ""
                notes.append(f"skipped {what}, {lines[0].where} ({quote(lines[0].text.strip())}){more}")
        return notes

    def _take(self, line: Line) -> None:
        if line.kind == "rule" and line.text.strip() == "---" and self._tableau:
            line = replace(line, kind="blank", words=[])  # an empty column, if the game needs one
        if line.kind in ("cards", "empty", "blank"):
            self.body.append(line)
            self._tableau.update(line.cards)
            return
        if all(earlier.kind == "blank" for earlier in self.body):
            self.body.clear()  # blank lines above a heading are not columns
        if line.kind == "cells":
            self.cells = line
        elif line.kind == "foundations":
            self.foundations = line
        else:
            (self.rules_drawn if line.kind == "rule" else self.prose).append(line)

    def _is_complete(self, rules: Rules) -> bool:
        size = len(DECK) * rules.decks
        in_play = self._tableau.total() + len(self.cells.cards if self.cells else ())
        if in_play > size or (in_play < size and not self.foundations):
            return False
        foundations = read_foundations(self.foundations, self.in_play(), rules)
        return in_play + sum(foundations) == size and self.count(foundations) == Counter(DECK * rules.decks)


def _end_of_board(lines: list[Line], start: int) -> int:
    """Once every card is there, empty columns and headers may still follow, but not another board's."""
    end = start
    while end < len(lines) and lines[end].kind in ("blank", "empty", *HEADERS):
        end += 1
    if end < len(lines) and lines[end].kind == "cards":
        return next((index for index in range(start, end) if lines[index].kind in HEADERS), end)
    return end
