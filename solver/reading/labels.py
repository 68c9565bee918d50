"""Labels that only the whole board can tell from cards or from comments, such as C1, C2, C3 with no colon."""

import re
from typing import NamedTuple

from fcq.solver.reading.words import split_words

FEWEST_IN_SERIES = 4
_COUNTED = re.compile(
    r"""[\s"'(\[>]*(?:(?P<stem>[a-z]{0,12})(?:\.? ?#?)(?P<number>[0-9]{1,2})"""
    r"""|(?:(?P<word>[a-z]{3,12}) )?(?P<letter>[a-z]))(?![^\s"'.:)\],;|=])[.:)\]]?""",
    re.IGNORECASE | re.ASCII,
)


class Label(NamedTuple):
    stem: str
    number: int
    body: str  # the rest of its line


def labels_in_series(texts: list[str]) -> dict[int, Label]:
    """For the lines that start with labels that count up from the first, each line's index and its label."""
    series: dict[str, dict[int, Label]] = {}
    for index, text in enumerate(texts):
        if label := _label(text):
            series.setdefault(label.stem, {})[index] = label
    for labels in series.values():
        numbers = [label.number for label in labels.values()]
        if _counts_up(numbers) and _label_cards(labels, texts):
            return labels
    return {}


def is_row_of_labels(text: str, others: list[str]) -> bool:
    """Whether a line is C1 C2 C3 and so on, above a table whose cards are written rank first."""
    words = split_words(text)
    labels = [_label(word.text) for word in words]
    if not _counts_up([label.number if label and label.stem in ("c", "s") else -1 for label in labels]):
        return False
    cards = [word for other in others if ":" not in other for word in split_words(other) if word.card]
    return len(cards) > len(words) and not any(word.is_suit_first for word in cards)


def _label(text: str) -> Label | None:
    match = _COUNTED.match(text)
    if not match:
        return None
    number = int(match["number"]) if match["number"] else ord(match["letter"].lower()) - ord("a") + 1
    stem = match["stem"] if match["number"] else match["word"] or "column"
    return Label(stem.lower(), number, text[match.end() :])


def _counts_up(numbers: list[int]) -> bool:
    if len(numbers) < FEWEST_IN_SERIES or numbers[0] not in (0, 1):
        return False
    return numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _label_cards(labels: dict[int, Label], texts: list[str]) -> bool:
    """Whether what follows the labels is cards, and the labels are not cards written in the same way."""
    lines = [split_words(label.body) for label in labels.values()]
    with_strays = sum(any(not word.card and not word.is_gap for word in words) for words in lines)
    cards = [word for words in lines for word in words if word.card]
    could_be_cards = all(split_words(texts[index])[0].card for index in labels)
    return (
        bool(cards)
        and with_strays <= 1
        and not (could_be_cards and any(word.is_suit_first for word in cards))
    )
