"""Cards as a terminal can show them."""

import os
import re
import sys

import click

_SIGNS = {"H": "\u2665", "C": "\u2663", "D": "\u2666", "S": "\u2660"}
_CARD = re.compile(r"\b([A2-9TJQK])([HCDS])\b")


def with_suit_signs(text: str) -> str:
    """For standard output. A pipe gets the text as it is; fcq reads either back."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb" or sys.stdout.encoding.lower() != "utf-8":
        return text

    def shown(card: re.Match[str]) -> str:
        name = card[1] + _SIGNS[card[2]]
        return click.style(name, fg="red") if card[2] in "HD" and not os.environ.get("NO_COLOR") else name

    return _CARD.sub(shown, text)
