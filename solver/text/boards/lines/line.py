"""What each line of a board's text is: cells, foundations, cards, or something else."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from fcq.solver.model.cards import Card
from fcq.solver.text.boards.lines.labels import mark_labels
from fcq.solver.text.words import Word, shorten_names, split_words

# "empty" is an empty column that was written out, "rule" a line of dashes, and "prose" such as a title.
Kind = Literal["cells", "foundations", "cards", "empty", "blank", "rule", "prose"]
HEADERS = ("cells", "foundations")
LABEL_ADVICE = "may be the foundations or the cells; if so, write them after 'Foundations:' and 'Freecells:'"

_HEADER = re.compile(
    r"""[\s"'*,;|>-]*"""
    r"""(?:(?P<foundations>(?:found(?:ation)?s?|decks?|homes?|goals?)(?:[ _-]?(?:cell|pile)s?)?)"""
    r"""|fc|(?:free[ _-]?)?cells?|free|reserves?)\b["'*]*(?:(?: ?\([0-9/]+\))?(?P<colon>\s*[:=]))?""",
    re.IGNORECASE,
)
_SECOND_HEADER = re.compile(
    r"(?<![a-z])(?<!home )(?<!free.)(?=(?:found|home|free|fc|cell)[a-z ]{0,8}:)", re.IGNORECASE
)
_SPACED_DASH = re.compile(r"(?<=\b[HCDShcds]) - (?=(?:[0-9]+|[ATJQKatjqk])\b)")  # as in C - 7
_BRACKETED_GAP = re.compile(r"\[ *\]|\( *\)")
COLUMN_WORDS = "columns?|col|cascades?|stacks?|piles?|tableau"
_LABEL = re.compile(
    rf"""[\s"'*,;|-]*(?:(?P<named>[^:]{{0,30}}):(?=\s|$|\S\S)"""
    rf"""|(?P<bare>(?:{COLUMN_WORDS}|row)\.?\s*[0-9]{{1,2}}\b[.)]?|[0-9]{{1,2}}[.)]|[a-z]\)))""",
    re.IGNORECASE,
)
_TABLE_HEADING = re.compile(r"\W*C1\W+C2\W+C3\W+C4\W+C5\W+C6\b", re.IGNORECASE)
_COMMENT = re.compile(r"#(?![0-9]{1,20}\s*:)|(?<!\S)//")


@dataclass(frozen=True, eq=False)
class Line:
    """`body` is the text after any label, and `where` names the line in messages."""

    where: str
    kind: Kind
    text: str
    label: str | None
    body: str
    words: list[Word]

    @cached_property
    def cards(self) -> list[Card]:
        return [word.card for word in self.words if word.card]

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
    def header(self) -> Kind | None:
        """What its label names, even if the rest can't be read as the cells or the foundations."""
        match = _HEADER.match(self.label or "")
        return match and ("foundations" if match["foundations"] else "cells")


def classify(texts: list[tuple[str, str]]) -> list[Line]:
    """A Line for each (where, text) that is not a comment."""
    lines = []
    marked = mark_labels([shorten_names(text) for _, text in texts])
    for (where, _), text in zip(texts, marked, strict=True):
        kept, *comment = _COMMENT.split(text, maxsplit=1)
        if kept.strip(' \t"') or not comment:
            lines += _headers(where, kept) or [_other(where, kept)]
    return lines


def _headers(where: str, text: str) -> list[Line]:
    """The cells or the foundations, or both, as they stand side by side on a screen."""
    match = _HEADER.match(text)
    if not match:
        return []
    second = _SECOND_HEADER.search(text, match.end())
    parts = [text[: second.start()], text[second.start() :]] if second else [text]
    return [_header(where, part) or _other(where, part) for part in parts]


def _header(where: str, text: str) -> Line | None:
    match = _HEADER.match(text)
    if not match:
        return None
    body = _BRACKETED_GAP.sub("-", text[match.end() :])
    line = Line(where, "cells", text, match[0], body, split_words(body))
    if match["foundations"]:  # a suit with no rank is an empty pile
        words = split_words(_SPACED_DASH.sub("-", body))
        line = replace(line, kind="foundations", words=[word for word in words if not word.is_suit])
    is_title = 2 * len(line.strays) > len(line.words) or not (
        match["colon"] or line.cards or (line.words and not line.strays)
    )
    return replace(line, kind="prose", label=match["colon"] and line.label) if is_title else line


def _other(where: str, text: str) -> Line:
    if _TABLE_HEADING.match(text):
        return Line(where, "prose", text, None, text, [])
    match = _LABEL.match(text)
    label, body = None, text
    if match:
        label, body = match["bare"] or match["named"].strip(), text[match.end() :]
        if sum(word.card is not None for word in split_words(label)) > 1:
            label, body = None, text  # a stray colon must not hide the cards before it
    words = split_words(body)
    if label is None and len(words) > 1 and re.fullmatch("[0-9]{1,2}", words[0].text) and words[1].card:
        label, body = words[0].text, body[words[0].end :]
        words = split_words(body)
    cards = sum(word.card is not None for word in words)
    gaps = sum(word.is_gap for word in words)
    kind: Kind
    if label == "Move" or sum(word.is_english for word in words) > 1:  # fc-solve's `Move: 4h` has no card
        kind = "prose"
    elif 2 * cards > len(words) - gaps:
        kind = "cards"
    elif gaps < len(words):
        kind = "prose" if any(map(str.isalnum, body)) or cards else "rule"
    elif label is not None or body.strip() in ("[]", "[],", "()"):
        kind = "empty"
    elif not words:
        kind = "rule" if "```" in body else "blank"
    else:
        kind = "empty" if gaps == 1 and (len(words[0].text) < 3 or words[0].text.isalpha()) else "rule"
    return Line(where, kind, text, label, body, words)
