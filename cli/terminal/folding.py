"""Fitting a report's lines to a terminal, which would otherwise cut them in mid-word."""

import re

WIDTH = 80
# A short bracket stays whole: the end of a cost, such as `12 ms)`, would pass for a move or a card.
_PHRASE_END = re.compile(r"(?<=[,;])(?= )(?![^(]{0,24}\))|(?<! )(?= +\()")
_WORD_END = re.compile(r"(?<! )(?= )")


def fold(text: str, lead: str = "", indent: int = 2) -> str:
    """Whole lines, broken between phrases where that will do. `lead` may hold a path, so it stays whole."""
    if len(lead) + len(text) <= WIDTH:
        return f"{lead}{text}\n"
    lines = [lead]
    for phrase in _PHRASE_END.split(text):
        for piece in [phrase] if indent + len(phrase) <= WIDTH else _WORD_END.split(phrase):
            if piece.startswith(" ") and len(lines[-1] + piece) > WIDTH:
                lines.append(" " * indent + piece.lstrip())
            else:
                lines[-1] += piece
    return "\n".join(lines) + "\n"
