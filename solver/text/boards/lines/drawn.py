"""Positions as fc-solve draws them, with the cells on the left and the foundations beside them.

     4H      KS         H-0 C-7 D-5 S-3
--- --- --- ---

 --  --  --  --  --  --  --  --
 8H  KD      9C  5S  KC  6D  7S
"""

import re
from itertools import pairwise

Texts = list[tuple[str, str]]  # how to name each line in a message, and its text
CARD_WIDTH = 4  # fc-solve gives each card this many characters
_PILES = re.compile(r"H-\w{1,2} C-\w{1,2} D-\w{1,2} S-\w{1,2}")
_PILES_OFFSET = 24
_COLUMN_RULE = re.compile(r" --(?:  --)* ?")


def label_drawings(lines: Texts) -> Texts:
    """The lines, with the cells, foundations and rows of each drawing labelled."""
    labelled: Texts = []
    top, width = None, 0
    for where, text in lines:
        width = width if text.strip() else 0
        if top is None and _PILES.search(text) and ":" not in text:
            top = len(labelled)
        labelled.append((where, f"row: {_places(text, width)}" if width else text))
        if top is not None and _COLUMN_RULE.fullmatch(text):
            labelled[top:] = _headers(labelled[top][0], [text for _, text in labelled[top:]])
            top, width = None, text.count("--")
    return labelled


def _headers(where: str, texts: list[str]) -> Texts:
    cells = []
    for text, under in pairwise(texts):
        if match := _PILES.search(text):
            text = text[: match.start()].rjust(_PILES_OFFSET)  # pasting often loses the first indent
        cells.append(_places(text, under.count("---")) if "---" in under else "")
    piles = " ".join(_PILES.findall("\n".join(texts)))
    return [(where, f"Foundations: {piles}"), (where, f"Freecells: {' '.join(filter(None, cells))}")]


def _places(text: str, count: int) -> str:
    starts = range(0, CARD_WIDTH * count, CARD_WIDTH)
    return " ".join(text[start : start + CARD_WIDTH].strip() or "-" for start in starts)
