"""Reading one board from its lines: its rules, its cells and foundations, and then its tableau."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from fcq.solver.model.board import Board, Cards
from fcq.solver.model.cards import DECK, Card
from fcq.solver.model.errors import BoardError, RulesError, argument, message_of
from fcq.solver.model.rules import NamedRules, Rules
from fcq.solver.text import Asked, Reading, check_size
from fcq.solver.text.counting import SeveralBoardsError, base_of, count_cards, read_foundations
from fcq.solver.text.lines import (
    CARD_WIDTH,
    HEADERS,
    LABEL_ADVICE,
    Line,
    Texts,
    other_rule,
    read_lines,
    undrawn,
    written,
)
from fcq.solver.text.standard import read_standard
from fcq.solver.text.stated import agreed, games_in_title, read_mark
from fcq.solver.text.tableau import is_even, is_new_deal, read_tableau, shape_of
from fcq.solver.text.words import DELIMITER, listed, quote, split_words

_MENTIONS = {
    "cells": re.compile(r"cells\b|\breserve\b", re.IGNORECASE),
    "foundations": re.compile(r"\bfoundations?\b|\bhome\b", re.IGNORECASE),
}


@dataclass
class _Parts:
    """`body` has the lines of the tableau, with the blank ones in and next to it."""

    cells: Line | None = None
    foundations: Line | None = None
    body: list[Line] = field(default_factory=list)
    skipped: list[Line] = field(default_factory=list)

    @property
    def in_play(self) -> list[Line]:
        return [*filter(None, [self.cells]), *written(self.body)]

    def is_whole(self, rules: Rules) -> bool:
        cards = Counter(card for line in self.in_play for card in line.cards)
        at_home = min(sum(read_foundations(self.foundations, cards, rules, base)) for base in rules.bases)
        return cards.total() + at_home >= len(DECK) * rules.decks


def board_texts(text: str) -> Texts:
    """Of a field that holds a board."""
    check_size(len(text))
    return undrawn((f'line {number} of "board"', line) for number, line in enumerate(text.splitlines(), 1))


def read_one(texts: Texts, asked: Asked, stated: NamedRules) -> Reading:
    """`stated` is what the file says outside these lines. Raises BoardError, which names line and cause."""
    texts = list(texts)
    try:
        for _, text in texts:
            stated = agreed(stated, read_mark(text))
        rules = asked.rules.over(stated)
    except RulesError as error:
        if sum(text.lstrip().startswith("Foundations:") for _, text in texts) > 1:
            raise SeveralBoardsError from None
        raise BoardError(message_of(error) + "; mend that, or give " + argument("game")) from None
    notes = [f"played by its own rules ({rules.in_brief()})"] if stated and rules != asked.rules.rules else []
    if asked.layout != "rows":
        standard = "".join(text + "\n" for _, text in texts if text and not read_mark(text))
        if board := read_standard(standard, rules):
            return Reading(board, notes, stated)

    lines = read_lines(texts)
    parts = _gathered(lines, rules)
    base = base_of(parts.in_play, parts.foundations, rules)
    foundations = count_cards(parts.in_play, parts.foundations, parts.skipped, rules, base, notes)
    _check_labels(written(parts.body))
    _check_prose(lines, parts, rules, asked, stated)
    asked = _unfold(parts, rules, asked)
    _take_dealt_cells(parts, rules, notes)
    cells = _read_cells(parts.cells, rules, asked.rules)
    board = Board(rules, _read_columns(parts, rules, asked, notes), cells, foundations, base)
    if titles := [
        f"{line.where} ({quote(line.text.strip())})" for line in parts.skipped if not read_mark(line.text)
    ]:
        notes.append(f"skipped {listed(titles[:3], ', ', len(titles))}")
    return Reading(board, notes, stated)


def _gathered(lines: list[Line], rules: Rules) -> _Parts:
    parts, is_over = _Parts(), False
    stems = Counter(line.stem for line in lines if line.cards)
    for line in lines:
        kind = line.kind
        if kind == "prose" and line.text.strip() == "---" and written(parts.body):
            line = line._replace(kind="blank", words=[])  # an empty column, if the game needs one
        elif (
            (kind in HEADERS and line.label is None)  # a heading, with nothing under it
            or (kind == "empty" and not _names_column(line, stems))
            or (kind == "cards" and line.may_be_move and parts.is_whole(rules))
        ):
            line = line._replace(kind="prose")
        if line.kind in ("cards", "empty", "blank"):
            if is_over and line.kind != "blank":
                raise SeveralBoardsError
            parts.body.append(line)
            continue
        if not written(parts.body):
            parts.body.clear()  # blank lines above a heading are not columns
        if line.kind in HEADERS:
            if earlier := getattr(parts, line.kind):  # as in fc-solve, the later one holds
                is_over = bool(written(parts.body))
                parts.skipped += [earlier] * bool(earlier.cards)
            setattr(parts, line.kind, line)
        elif line.words and any(map(str.isalnum, line.text)) and not line.may_be_move:
            parts.skipped.append(line)
    return parts


def _names_column(line: Line, stems: Counter[str | None]) -> bool:
    """Whether a line's label is one for a column, among lines whose labels have these stems."""
    if line.names_column:
        return True
    if len(line.stem or "") == 1 and line.number is None:  # A: B: C:
        return 2 * sum(count for stem, count in stems.items() if len(stem or "") == 1) > stems.total()
    return 2 * stems[line.stem] > stems.total()


def _check_labels(lines: list[Line]) -> None:
    """Refuse a line whose label is unlike the others: it may be the cells under a name that we don't know."""
    stems = Counter(line.stem for line in lines)
    odd = [line for line in lines if not _names_column(line, stems)]
    if 0 < len(odd) < len(lines):
        known = "'Freecells:', 'Foundations:', or ':' for a column"
        raise BoardError(f"{odd[0].where}: unknown label {quote(odd[0].label or '')}; write {known}")


def _check_prose(lines: list[Line], parts: _Parts, rules: Rules, asked: Asked, stated: NamedRules) -> None:
    """Refuse a title or a comment that speaks of other rules, or that may be the label of the line below."""
    for line, below in pairwise([*lines, None]):
        if line is None or line.cards or line.kind not in ("prose", *HEADERS):
            continue
        games = [] if "game" in asked.rules or "game" in stated else games_in_title(line.text)
        if games and rules.game not in games:
            cure = argument("game", games[0]) + ", or " + argument("game", rules.game)
            raise BoardError(f"{line.where} speaks of {games[0]}, but is no mark of the game; give " + cure)
        count = line.body.strip() if line.label == "cells" else ""
        if count.isdecimal() and count != str(rules.cells) and "cells" not in asked.rules:
            cure = argument("cells", count[:9]) + ", or " + argument("cells", rules.cells)
            raise BoardError(f"{line.where} may give the number of cells; give " + cure)
        if (
            below
            and below.kind == "cards"
            and below.label is None
            and len(below.cards) <= max(rules.cells, 4)
        ):
            names = [
                name for name in HEADERS if _MENTIONS[name].search(line.text) and not getattr(parts, name)
            ]
            if names and not asked.layout and not is_new_deal(parts.body, rules):
                raise BoardError(f"{below.where} {LABEL_ADVICE}; if not, give " + argument("layout"))


def _unfold(parts: _Parts, rules: Rules, asked: Asked) -> Asked:
    """Put a whole deal that is on one line, or has a card on each, on ordinary lines."""
    lines, shape, width = written(parts.body), shape_of(rules), rules.columns
    words = [word.text for line in lines for word in line.words if word.card]
    if len(words) < shape.cards or len(lines) not in (1, len(words)) or width in (1, len(parts.body)):
        return asked
    marks = [space.strip() for space in lines[0].spaces]
    spaces = marks if len(set(marks)) > 1 else lines[0].spaces
    cuts = [at for at, space in enumerate(spaces, 1) if space != max(set(spaces), key=spaces.count)]
    dealt, layout = words[: shape.cards], asked.layout
    if cuts and len(lines[0].words) == len(words) and (spaces is marks or len(cuts) + 1 == width):
        found = [words[start:end] for start, end in pairwise([0, *cuts, len(words)])]
    elif not is_even(shape.heights):
        cause = f"{rules.game} does not deal {len(words)} cards straight across its columns"
        raise BoardError(f"{lines[0].where}: {cause}, so write a line for each column")
    elif layout:
        filled = [dealt[start:end] for start, end in pairwise([0, *accumulate(shape.heights)])]
        found = filled if layout == "columns" else [dealt[column::width] for column in range(width)]
        found, asked = [*found, words[shape.cards :]], asked._replace(layout="columns")
    else:
        ways = argument("layout", "rows") + " if they are dealt across, or " + argument("layout", "columns")
        raise BoardError("nothing tells the order of the cards; give " + ways + " if they fill each in turn")
    parts.body = [lines[0].with_words(each) for each in found if each]
    return asked


def _take_dealt_cells(parts: _Parts, rules: Rules, notes: list[str]) -> None:
    """Where a game deals cards to its cells, a line of just so many beside a new deal is the cells."""
    dealt, lines = shape_of(rules).cells, written(parts.body)
    for line in lines[-1:] + lines[:1] if any(dealt) and not (parts.cells and parts.cells.cards) else ():
        rest, cards = [other for other in parts.body if other is not line], map(str, line.cards)
        if len(line.cards) == sum(dealt) and is_new_deal(rest, rules):
            line = line if line.has_marks else line.with_words(next(cards) if has else "-" for has in dealt)
            parts.cells, parts.body = line, rest
            notes.append(f"took the cards left over on {line.where} to be in the cells")
            return


def _read_cells(line: Line | None, rules: Rules, chosen: NamedRules) -> tuple[Card | None, ...]:
    """People leave empty cells out, so a short line says nothing of their number. A long one does."""
    if line is None:
        return (None,) * rules.cells
    cells = _by_fields(line, rules) or _by_spacing(line, rules) or [word.card for word in line.words]
    is_chosen = "cells" in chosen or "game" in chosen
    if any(cells[rules.cells :]) or (len(cells) > max(rules.cells, 1) and not is_chosen):
        sizes = f"{line.where}: {len(cells)} cells are listed but the game has {rules.cells}; "
        fewer = "" if any(cells[rules.cells :]) else ", or " + argument("cells", rules.cells)
        raise BoardError(sizes + other_rule("cells", len(cells)) + fewer)
    return (*cells, *[None] * rules.cells)[: rules.cells]


def _by_fields(line: Line, rules: Rules) -> list[Card | None]:
    """An empty field between commas or tabs is an empty cell."""
    fields = [split_words(text) for text in DELIMITER.split(line.body)]
    if DELIMITER.match(line.body) and len(fields) != rules.cells:
        del fields[0]  # it only parts the label from the cells
    if len(fields) < 2 or any(fields[rules.cells :]) or any(len(words) > 1 for words in fields):
        return []
    return [words[0].card if words else None for words in fields[: rules.cells]]


def _by_spacing(line: Line, rules: Rules) -> list[Card | None]:
    cards = {word.end / CARD_WIDTH - 1: word.card for word in line.words}
    fit = all(card and cell in range(rules.cells) for cell, card in cards.items())
    return [cards.get(cell) for cell in range(rules.cells)] if fit else []


def _read_columns(parts: _Parts, rules: Rules, asked: Asked, notes: list[str]) -> tuple[Cards, ...]:
    labels, layout = [line.has_marks or line.label for line in written(parts.body)], asked.layout
    if parts.cells and parts.foundations and labels == [""] * rules.columns:
        layout = layout or "columns"  # fcq's own form, though it was saved again
    room = 0 if parts.cells and parts.cells.words else rules.cells
    found = read_tableau(parts.body, rules, asked._replace(layout=layout), room)
    if found.layout == "rows" and not layout:
        notes.append("read the lines as rows, as on a screen")
    elif found.could_be_rows:
        notes.append("read each line as a column, as fc-solve does, though they could be rows")
    if lacking := rules.columns - len(found.columns):
        notes.append(f"{len(found.columns)} of {rules.columns} columns are given; the last are empty")
    return (*found.columns, *[()] * lacking)
