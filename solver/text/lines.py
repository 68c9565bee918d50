"""What each line of a board's text is: the cells, the foundations, cards, or something else."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from fcq.solver.model.cards import Card
from fcq.solver.model.errors import argument
from fcq.solver.text.words import Word, clean, shorten_names, split_words

Texts = Iterable[tuple[str, str]]  # how to name each line in a message, and its text
# "empty" is an empty column that was written out, and "prose" a title, a comment, a move or a line of dashes.
Kind = Literal["cells", "foundations", "cards", "empty", "blank", "prose"]
HEADERS = ("cells", "foundations")
LABEL_ADVICE = "may be the foundations or the cells; if so, write them after 'Foundations:' and 'Freecells:'"
CARD_WIDTH = 4  # fc-solve gives each card this many characters
MOST_DRAWN_LINES = 12  # above the rows of a position that fc-solve draws

_COLUMN_WORDS = "columns?|col|cascades?|stacks?|piles?|tableau"
_HEADER = re.compile(
    r"""[\s"'*,;|>=-]*"""
    r"""(?:(?P<foundations>(?:found(?:ation)?s?|decks?|homes?|goals?)(?:[ _-]?(?:cell|pile)s?)?)"""
    r"""|fc|(?:free[ _-]?)?cells?|free|reserves?)\b["'*]*(?:(?: ?\([0-9/]+\))?(?P<colon>\s*[:=]))?""",
    re.IGNORECASE,
)
_SECOND_HEADER = re.compile(
    r"(?<![a-z])(?<!home )(?<!free.)(?=(?:found|home|free|fc|cell)[a-z ]{0,8}:)", re.IGNORECASE
)
_HEADING = re.compile(
    r"\W*+(?:(?P<foundations>foundations?|home)(?: piles| cells)?|(?:free ?)?cells|reserve)\W*", re.IGNORECASE
)
_TABLEAU_HEADING = re.compile(
    r"\W*+(?:(?:tableau )?(?:columns|cascades|stacks|piles|tableau)\W*$|C1\W+C2\W+C3\W+C4\W+C5\W+C6\b)",
    re.IGNORECASE,
)
_LABEL = re.compile(
    rf"""[\s"'*,;|-]*+(?:(?P<named>[^:]{{0,30}}):(?=\s|$|\S\S)"""
    rf"""|(?P<bare>(?:{_COLUMN_WORDS}|row)\.?\s*[0-9]{{1,2}}\b[.)]?|[0-9]{{1,2}}[.)]|[a-z]\)))""",
    re.IGNORECASE,
)
_COUNTED = re.compile(
    r"""[\s"'(\[>]*(?:(?P<stem>[a-z]{0,12})(?:\.? ?#?)(?P<number>[0-9]{1,2})"""
    r"""|(?:(?P<word>[a-z]{3,12}) )?(?P<letter>[a-z]))(?![^\s"'.:)\],;|=])[.:)\]]?""",
    re.IGNORECASE | re.ASCII,
)
_COMMENT = re.compile(r"#(?![0-9]{1,20}\s*:)|(?<!\S)//")
_SPACED_DASH = re.compile(r"(?<=\b[HCDShcds]) - (?=(?:[0-9]+|[ATJQKatjqk])\b)")  # as in C - 7
_VERDICT = re.compile(r"\): (?:solved|unsolvable|undecided|failed)\b")  # after a file's name, in a report
_SENTENCE = re.compile(r"\W*+(?:[0-9]+[.)] )?(?:Move\b|Redeal\W*$)")
_MOVE = re.compile(  # by its cards, or in notation
    r"\W*+(?:[0-9]+[.):] *)?(?:\S{1,3} ?(?:(?:to|on|onto) |-?>|\u2192)[^>\u2192]*|\S{1,3} (?:out|home)\W*"
    r"|(?:(?:redeal|[0-9a-h][0-9a-h-]{1,4}|[k-o](?:[0-9]{1,2}|h)|[0-9]{1,2}[k-o])(?:v.|=..)?(?:[\s,]+|$))+)"
)
_DRAWN_PILES = re.compile(r"H-\w{1,2} C-\w{1,2} D-\w{1,2} S-\w{1,2}")
_DRAWN_RULE = re.compile(r" --(?:  --)* ?")


class Line(NamedTuple):
    """`body` is the text after any label, and `where` names the line in messages."""

    where: str
    kind: Kind
    text: str
    label: str | None
    body: str
    words: list[Word]
    cards: list[Card]

    @property
    def strays(self) -> list[Word]:
        """The words that are neither cards nor gaps."""
        return [word for word in self.words if not word.card and not word.is_gap]

    @property
    def stem(self) -> str | None:
        """The label's letters, which the columns of a board have in common."""
        return None if self.label is None else "".join(filter(str.isalpha, self.label.lower()))

    @property
    def number(self) -> int | None:
        digits = re.search("[0-9]+", self.label or "")
        return int(digits[0]) if digits else None

    @property
    def has_marks(self) -> bool:
        """Whether it marks an empty place, as with `-`."""
        return any(word.is_gap for word in self.words)

    @property
    def names_column(self) -> bool:
        return bool(re.fullmatch(f"{_COLUMN_WORDS}|row|", self.stem or ""))

    @property
    def may_be_move(self) -> bool:
        """A line of cards may be a move only once its board is whole."""
        return bool(_SENTENCE.match(self.text) or (self.words and _MOVE.fullmatch(self.text)))

    @property
    def spaces(self) -> list[str]:
        """What stands between its words."""
        return [self.body[left.end : right.start] for left, right in pairwise(self.words)]

    def with_words(self, words: Iterable[str]) -> "Line":
        return _line(self.kind, self.text, None, " ".join(words))._replace(where=self.where)


def written(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.kind != "blank"]


def other_rule(name: str, value: int) -> str:
    """The advice for a board that would fit if this rule had this value."""
    return "give " + argument(name, value) + ", or " + argument("game", words="another game")


def read_lines(texts: Texts) -> list[Line]:
    """Those of one board, in which a label or a heading has its meaning from the lines around it."""
    texts = list(texts)
    marked = _with_labels_marked([shorten_names(clean(text)) for _, text in texts])
    lines = [
        line._replace(where=where)
        for (where, _), text in zip(texts, marked, strict=True)
        for line in classified(text)
    ]
    return _under_headings(lines)


@lru_cache(maxsize=256)
def classified(text: str) -> tuple[Line, ...]:
    """One line, unless the cells and the foundations stand side by side. It does not know where it is."""
    kept, *comment = _COMMENT.split(text, maxsplit=1)
    if heading := _HEADING.fullmatch(
        comment[0] if comment else "" if re.search(r":|[-*_] [-*_]", text) else text
    ):
        kind: Kind = "foundations" if heading["foundations"] else "cells"
        if not comment or not kept.strip():
            return (_line(kind, text, None, ""),)
        if (line := _in_tableau(kept)).label is None and not _HEADER.match(kept):
            return (_line(kind, text, kind, line.body),)
    if (comment and not kept.strip(' \t"')) or _VERDICT.search(text) or _TABLEAU_HEADING.match(kept):
        return (_line("prose", text, None, ""),)
    if not (match := _HEADER.match(kept)):
        return (_in_tableau(kept),)
    second = _SECOND_HEADER.search(kept, match.end())
    return tuple(map(_header, [kept[: second.start()], kept[second.start() :]] if second else [kept]))


def _line(kind: Kind, text: str, label: str | None, body: str) -> Line:
    # In the foundations, a suit with no rank is an empty pile.
    words = [word for word in split_words(body) if kind != "foundations" or not word.is_suit]
    return Line("", kind, text, label, body, words, [word.card for word in words if word.card])


def _header(text: str) -> Line:
    if not (match := _HEADER.match(text)):
        return _in_tableau(text)
    body = re.sub(r"\[ *\]|\( *\)", "-", text[match.end() :])
    if match["foundations"]:
        line = _line("foundations", text, match[0], _SPACED_DASH.sub("-", body))
    else:
        line = _line("cells", text, match[0], body)
    is_header = match["colon"] or line.cards or (line.words and not line.strays)
    if is_header and 2 * len(line.strays) <= len(line.words):
        return line
    return line._replace(kind="prose", label=line.kind if match["colon"] else None)


def _in_tableau(text: str) -> Line:
    match = _LABEL.match(text)
    label = match and (match["bare"] or match["named"].strip())
    if match and sum(word.card is not None for word in split_words(label or "")) <= 1:
        line = _line("cards", text, label, text[match.end() :])
    else:  # a stray colon must not hide the cards before it
        line = _line("cards", text, None, text)
    words = line.words
    if line.label is None and words[1:] and re.fullmatch("[0-9]{1,2}", words[0].text) and words[1].card:
        line = _line("cards", text, words[0].text, text[words[0].end :])
    if len(line.cards) == len(line.words) > 0 and line.label != "Move":
        return line
    kind: Kind = "prose"
    if _SENTENCE.match(text):
        return _line(kind, text, None, "")
    if strays := line.strays:
        is_english = sum(word.is_english for word in strays) > 1
        kind = "cards" if len(line.cards) > len(strays) and not is_english else kind
    elif line.cards:
        kind = "cards"
    elif line.label is not None or text.strip() in ("[]", "[],", "()"):
        kind = "empty"
    elif not line.words and "```" not in text:
        kind = "blank"
    elif len(line.words) == 1 and (len(line.words[0].text) < 3 or line.words[0].text.isalpha()):
        kind = "empty"
    return line._replace(kind=kind)


def _with_labels_marked(texts: list[str]) -> list[str]:
    """With a colon after each of a series of labels that count up, such as C1, C2, C3."""
    series: dict[str, dict[int, tuple[int, str]]] = {}
    for at, text in enumerate(texts):
        if match := _COUNTED.match(text):
            number = int(match["number"]) if match["number"] else ord(match["letter"].lower()) - ord("a") + 1
            stem = match["stem"] if match["number"] else match["word"] or "column"
            series.setdefault(stem.lower(), {})[at] = number, text[match.end() :]
    for stem, labels in series.items():
        numbers = [number for number, _ in labels.values()]
        counts_up = all(after in (before + 1, numbers[0]) for before, after in pairwise(numbers))
        if numbers[:4] not in ([0, 1, 2, 3], [1, 2, 3, 4]) or not counts_up:
            continue
        bodies = [_line("cards", "", None, body) for _, body in labels.values()]
        is_suit_first = any(word.is_suit_first for body in bodies for word in body.words)
        are_cards = is_suit_first and all(split_words(texts[at])[0].card for at in labels)
        if (
            any(body.cards for body in bodies)
            and sum(bool(body.strays) for body in bodies) <= 1
            and not are_cards
        ):
            marked = {at: f"{stem}_{number}: {body}" for at, (number, body) in labels.items()}
            return [marked.get(at, text) for at, text in enumerate(texts)]
    return texts


def _under_headings(lines: list[Line]) -> list[Line]:
    """A heading such as `Freecells:` or `Column 1:` takes the line below, unless that is one of many."""
    kept = dict(enumerate(lines))
    places = [at for at, line in kept.items() if line.kind == "cards"]
    for at in places if places[1:] else ():
        heading, line = lines[at - 1], lines[at]
        is_heading = (
            at and not heading.words and (heading.kind in HEADERS or (heading.stem and heading.number))
        )
        after = (written(lines[at + 1 :]) if heading.label else lines[at + 1 :])[:1]
        if is_heading and line.label is None and not any(each.cards and each.label is None for each in after):
            kind = heading.kind if heading.kind in HEADERS else "cards"
            kept[at] = line._replace(kind=kind, label=kept.pop(at - 1).label or kind)
    return list(kept.values())


def undrawn(texts: Texts) -> Iterator[tuple[str, str]]:
    """With a label on each part of a position as fc-solve draws it:

         4H      KS         H-0 C-7 D-5 S-3
    --- --- --- ---

     --  --  --  --  --  --  --  --
     8H  KD      9C  5S  KC  6D  7S
    """
    top: list[tuple[str, str]] = []
    width = 0
    for where, text in texts:
        width = width if text.strip() else 0
        if top or (":" not in text and _DRAWN_PILES.search(text)):
            top.append((where, text))
        else:
            yield where, f"row: {_drawn_places(text, width)}" if width else text
        if top and _DRAWN_RULE.fullmatch(text):
            yield from ((top[0][0], header) for header in _drawn_headers([text for _, text in top]))
            top, width = [], text.count("--")
        elif len(top) > MOST_DRAWN_LINES:
            yield from top
            top = []
    yield from top


def _drawn_headers(texts: list[str]) -> tuple[str, str]:
    cells = []
    for text, under in pairwise(texts):
        if piles := _DRAWN_PILES.search(text):
            text = text[: piles.start()].rjust(6 * CARD_WIDTH)  # pasting often loses the first indent
        cells += [_drawn_places(text, under.count("---"))] * ("---" in under)
    return "Foundations: " + " ".join(_DRAWN_PILES.findall("\n".join(texts))), "Freecells: " + " ".join(cells)


def _drawn_places(text: str, count: int) -> str:
    starts = range(0, CARD_WIDTH * count, CARD_WIDTH)
    return " ".join(text[start : start + CARD_WIDTH].strip() or "-" for start in starts)
