"""Where one board of a text ends and the next begins.

A board has each card once, so a line of cards that it has already belongs to the next. That needs no marks
between the boards, and still finds the next one after a board with a slip in it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from fcq.solver.model.cards import CARDS_BY_NAME, DECK, Card
from fcq.solver.model.errors import InputError
from fcq.solver.model.rules import Rules
from fcq.solver.text.boards import MAX_BYTES
from fcq.solver.text.boards.foundations import cards_at_home, read_foundations
from fcq.solver.text.boards.lines.line import HEADERS, Kind, classify
from fcq.solver.text.words import clean

FEWEST_TELLING = 3  # cards on a line; fewer that come again may be a slip
_BETWEEN = ("blank", "rule", "prose")


class _Line(NamedTuple):
    kind: Kind
    cards: list[Card]  # for the foundations, all that are on them
    text: str


def board_texts(lines: Iterable[str], rules: Rules) -> Iterator[tuple[int, str]]:
    """Each board's first line and its text. Raises InputError where one goes on for too long."""
    board = _Board(1, rules)
    for text in lines:
        for line in _parts(text, rules):
            if (end := board.end_before(line)) is not None:
                yield board.text(end)
                board = board.rest(end)
            board.add(line)
        if board.size > MAX_BYTES:
            raise InputError(f"line {board.start}: too big for a board: the limit is {MAX_BYTES // 1024} KiB")
    if board.has_columns:
        yield board.text(len(board.lines))


class _Board:
    """The lines that have been gathered for one board."""

    def __init__(self, start: int, rules: Rules) -> None:
        self.start, self._rules, self.size = start, rules, 0
        self.lines: list[_Line] = []
        self._cards, self._kinds = Counter[Card](), Counter[Kind]()

    @property
    def has_columns(self) -> bool:
        return self._kinds["cards"] + self._kinds["empty"] > 0

    def add(self, line: _Line) -> None:
        self.lines.append(line)
        self.size += len(line.text)
        self._kinds[line.kind] += 1
        if line.kind != "prose":
            self._cards.update(line.cards)

    def end_before(self, line: _Line) -> int | None:
        """How many of the lines are this board's, if this next one is another's."""
        if not self.has_columns or line.kind not in ("cards", *HEADERS):
            return None
        decks = self._rules.decks
        is_whole = self._cards.total() >= len(DECK) * decks
        if line.kind in HEADERS:
            is_anothers = bool(self._kinds[line.kind] or (is_whole and line.cards))
        else:
            repeats = sum(self._cards[card] >= decks for card in line.cards)
            is_anothers = 2 * repeats > len(line.cards) and (is_whole or len(line.cards) >= FEWEST_TELLING)
        return self._last_break(line) if is_anothers else None

    def _last_break(self, line: _Line) -> int:
        """After the last cards come this board's empty columns, any break, and then the next one's."""
        last = max((at for at, each in enumerate(self.lines) if each.kind == "cards"), default=0)
        gap = range(last + 1, len(self.lines))
        breaks = [at for at in gap if self.lines[at].kind in _BETWEEN]
        if breaks and not any(each.cards for each in self.lines[breaks[-1] + 1 :]):
            return breaks[-1] + 1
        spare = self._kinds["cards"] + self._kinds["empty"] - self._rules.columns
        end = len(self.lines)
        while line.kind == "cards" and spare > 0 and self.lines[end - 1].kind == "empty":
            end, spare = end - 1, spare - 1
        return end

    def text(self, end: int) -> tuple[int, str]:
        """Without the titles and blank lines around it."""
        used = [at for at, line in enumerate(self.lines[:end]) if line.kind not in _BETWEEN or line.cards]
        return self._number(used[0]), "".join(line.text for line in self.lines[used[0] : used[-1] + 1])

    def rest(self, end: int) -> "_Board":
        following = _Board(self._number(end), self._rules)
        for line in self.lines[end:]:
            following.add(line)
        return following

    def _number(self, index: int) -> int:
        return self.start + sum(bool(line.text) for line in self.lines[:index])


@lru_cache(maxsize=64)
def _parts(text: str, rules: Rules) -> list[_Line]:
    """One, unless the cells and the foundations stand side by side. The first has the text."""
    words = text.removeprefix(":").split()
    if words and all(word in CARDS_BY_NAME for word in words):
        return [_Line("cards", [CARDS_BY_NAME[word] for word in words], text)]
    parts: list[_Line] = []
    for line in classify([("", clean(text).rstrip("\n"))]):
        cards = line.cards
        if line.kind == "foundations":
            tops = read_foundations(line, Counter(DECK * rules.decks), rules)
            cards = list(cards_at_home(tops).elements())
        parts.append(_Line(line.kind, cards, "" if parts else text))
    return parts or [_Line("rule", [], text)]  # a comment
