"""Where one board of a text ends and the next begins.

A board has each card once, so a line of cards that it has already belongs to the next. That needs no marks
between the boards, and still finds the next one after a board with a slip in it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from fcq.solver.model.cards import DECK, Card
from fcq.solver.model.errors import InputError
from fcq.solver.model.rules import Rules
from fcq.solver.text import check_size
from fcq.solver.text.counting import cards_at_home, read_foundations
from fcq.solver.text.lines import HEADERS, Kind, Line, Texts, classified, undrawn
from fcq.solver.text.standard import MARK, read_standard
from fcq.solver.text.stated import is_mark
from fcq.solver.text.words import clean

FEWEST_TELLING = 3  # cards on a line; fewer that come again may be a slip
_CLUB_OR_LABEL = re.compile(r"\W*C[0-9]{1,2}\b", re.IGNORECASE)


class Part:
    """The lines of one board, with the text above it."""

    def __init__(self, rules: Rules) -> None:
        self.texts: list[tuple[str, str]] = []
        self.above: list[Line] = []  # its title, or the move that led to it
        self.where = ""  # of its first line
        self._rules, self.lines, self._size = rules, list[Line](), 0
        self._last_cards = 0  # the place after that line
        self._cards, self._kinds = Counter[Card](), Counter[str]()
        self._at_home = Counter[Card]()  # if the base is the ace, which a mark may yet deny
        self._is_marked = False  # after its columns, which ends them

    @property
    def has_columns(self) -> bool:
        return self._kinds["cards"] + self._kinds["empty"] > 0

    def add(self, where: str, text: str, is_prose: bool = False) -> None:
        for line in map(self._in_place, classified(clean(text))):
            line = line._replace(kind="prose") if is_prose else line
            self._kinds[line.kind] += 1
            if line.kind == "foundations":
                if len(re.findall("-[0-9ATJQK]", line.body)) > 4:  # a mark of two decks is yet to come
                    self._rules = Rules(decks=2, columns=self._rules.columns)
                base = self._rules.bases[0]
                self._at_home += cards_at_home(
                    read_foundations(line, Counter(DECK * 2), self._rules, base), base
                )
            elif line.kind != "prose":
                self._cards.update(_telling(line))
            if line.kind not in ("prose", "blank"):
                self.where = self.where or where
        self.above += [line] * (not self.where)
        self._is_marked |= self.has_columns and line.kind == "prose" and text.startswith(MARK)
        self.texts.append((where, "" if is_prose and line.may_be_move else text))  # 4h is no card there
        self.lines.append(line)
        if line.kind == "cards" or (line.kind in HEADERS and not self._kinds["cards"]):
            self._last_cards = len(self.lines)
        self._size += 1 if line.may_be_move and line.kind == "prose" else len(text) + 1
        check_size(self._size, f"{self.texts[0][0]}: ")

    def add_standard(self, texts: list[tuple[str, str]]) -> bool:
        """A short cut, if these lines are a whole board as fcq prints it."""
        if self.where or not texts[0][1].startswith("Foundations: H-"):
            return False
        if not read_standard("".join(text + "\n" for _, text in texts), self._rules):
            return False
        kinds: list[Kind] = ["foundations", "cells"]
        kinds += ["empty" if text == ":" else "cards" for _, text in texts[2:]]
        self.where, self._cards = texts[0][0], Counter(DECK * self._rules.decks)
        self._kinds.update(kinds)
        self.texts += texts
        self.lines += [Line("", kind, "", "", "", [], []) for kind in kinds]
        self._last_cards = len(self.lines)
        return True

    def end_before(self, text: str) -> int | None:
        """How many of the lines are this board's, if this next one is another's."""
        line = self._in_place(classified(clean(text))[0])
        if not self.has_columns or line.kind not in ("cards", *HEADERS):
            return None
        if line.kind in HEADERS:
            is_anothers = bool(self._kinds[line.kind] or (self._is_whole and line.cards))
        else:
            with_home = self._cards + self._at_home
            known = with_home if with_home == Counter(DECK * self._rules.decks) else self._cards
            repeats = sum(known[card] >= self._rules.decks for card in _telling(line))
            is_anothers = 2 * repeats > len(line.cards) and (self._is_whole or repeats >= FEWEST_TELLING)
        return self._end(line) if is_anothers else None

    @property
    def _is_whole(self) -> bool:
        return self._cards.total() + self._at_home.total() >= len(DECK) * self._rules.decks

    def _in_place(self, line: Line) -> Line:
        is_move = line.kind == "cards" and line.may_be_move and (self._is_whole or self._is_marked)
        return line._replace(kind="prose") if is_move else line

    def _end(self, following: Line) -> int:
        """After the last cards come this board's empty columns and its mark, then the next one's title."""
        lines, end = self.lines, self._last_cards
        while end < len(lines) and lines[end].kind != "prose":
            end += 1
        if end == len(lines):
            spare = self._kinds["cards"] + self._kinds["empty"] - self._rules.columns
            while following.kind == "cards" and spare > 0 and lines[end - 1].kind == "empty":
                end, spare = end - 1, spare - 1
            return end
        mark, below = lines[end].text, [line.kind for line in lines[end + 1 : end + 2]]
        if (
            not is_mark(mark)
            or lines[end - 1].kind == "blank"
            or any(is_mark(each.text) for each in self.above)
        ):
            return end
        if "rules" in mark.lower() or below == ["blank"]:
            return end + 1
        raise InputError(
            f"{self.texts[end][0]} may be about the board above or below; part them by a blank line"
        )


def parted(texts: Texts, rules: Rules) -> Iterator[Part]:
    """Raises InputError where a board goes on for too long."""
    part = Part(rules)
    lines = undrawn(texts)
    ahead = list(islice(lines, rules.columns + 2))
    while ahead:
        where, text = ahead[0]
        if (end := part.end_before(text)) is not None:
            rest, part.texts = list(zip(part.texts[end:], part.lines[end:], strict=True)), part.texts[:end]
            yield part
            part = Part(rules)
            for (its_where, its_text), line in rest:
                part.add(its_where, its_text, is_prose=line.kind == "prose")
        if part.add_standard(ahead):
            ahead = list(islice(lines, len(ahead)))
        else:
            part.add(where, text)
            ahead = [*ahead[1:], *islice(lines, 1)]
    if part.has_columns:
        yield part


def _telling(line: Line) -> list[Card]:
    """Only the whole board can tell whether C1 at the start is a label."""
    return line.cards[1:] if line.label is None and _CLUB_OR_LABEL.match(line.text) else line.cards
