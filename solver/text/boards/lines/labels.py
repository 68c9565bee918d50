"""Labels that only the whole board can tell from cards or from comments, such as C1, C2, C3 with no colon."""

import re
from itertools import pairwise

from fcq.solver.text.words import split_words

_SERIES_STARTS = ([0, 1, 2, 3], [1, 2, 3, 4])
_COUNTED = re.compile(
    r"""[\s"'(\[>]*(?:(?P<stem>[a-z]{0,12})(?:\.? ?#?)(?P<number>[0-9]{1,2})"""
    r"""|(?:(?P<word>[a-z]{3,12}) )?(?P<letter>[a-z]))(?![^\s"'.:)\],;|=])[.:)\]]?""",
    re.IGNORECASE | re.ASCII,
)


def mark_labels(texts: list[str]) -> list[str]:
    """The lines, with a number and a colon for each of a series of labels that count up."""
    series: dict[str, dict[int, tuple[int, str]]] = {}
    for at, text in enumerate(texts):
        if match := _COUNTED.match(text):
            number = int(match["number"]) if match["number"] else ord(match["letter"].lower()) - ord("a") + 1
            stem = match["stem"] if match["number"] else match["word"] or "column"
            series.setdefault(stem.lower(), {})[at] = number, text[match.end() :]
    for stem, labels in series.items():
        numbers, bodies = map(list, zip(*labels.values(), strict=True))
        counts_up = all(after in (before + 1, numbers[0]) for before, after in pairwise(numbers))
        if numbers[:4] in _SERIES_STARTS and counts_up and _label_cards(bodies, [texts[at] for at in labels]):
            marked = {at: f"{stem}_{number}: {body}" for at, (number, body) in labels.items()}
            return [marked.get(at, text) for at, text in enumerate(texts)]
    return texts


def _label_cards(bodies: list[str], texts: list[str]) -> bool:
    """Whether what follows the labels is cards, and the labels are not cards written in the same way."""
    lines = list(map(split_words, bodies))
    with_strays = sum(any(not word.card and not word.is_gap for word in words) for words in lines)
    cards = [word for words in lines for word in words if word.card]
    are_cards = all(split_words(text)[0].card for text in texts) and any(word.is_suit_first for word in cards)
    return bool(cards) and with_strays <= 1 and not are_cards
