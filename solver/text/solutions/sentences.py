"""Moves written one at a time: as sentences, by their cards, or as JSON objects."""

import json
import re

from fcq.solver.model.cards import Card
from fcq.solver.model.errors import InputError
from fcq.solver.model.moves import FOUNDATION, Place
from fcq.solver.model.rules import Rules
from fcq.solver.text.solutions.codes import from_code
from fcq.solver.text.solutions.written import End, Unnamed, WrittenMove
from fcq.solver.text.words import quote, shorten_names, split_words

LONGEST_BY_CARD = 80  # characters
_PLACE = r"(?:(?:the |empty )?(?:foundations?|(?:column|cell|stack|freecell) [0-9]{1,3}))"
_SENTENCE = re.compile(
    rf"move (?:(?:a|(?P<count>[0-9]{{1,3}})) cards? from|the sequence on top of|(?P<cards>.{{2,80}}?) from) "
    rf"(?P<source>{_PLACE}) to (?P<target>{_PLACE})(?:,? onto \S+)?[.,;]*",
    re.IGNORECASE,
)
_BY_CARD = re.compile(
    r"(?:move )?(?:the )?(?P<card>\S{1,3}?)"
    r"(?:(?: (?:to|on|onto|into) | ?(?:-?>|\u2192) ?)(?P<target>.+?)| (?:out|home))[.]?",
    re.IGNORECASE,
)
_UNNUMBERED: dict[str, End] = {
    "(?:empty )?(?:(?:free ?)?cell|temp|reserve|free)": Unnamed.CELL,
    "empty(?: (?:pile|column|stack))?": Unnamed.COLUMN,
    "foundations?|home|out": FOUNDATION,
}
_JSON_MOVE = '{"from": "column 4", "to": "cell 1", "count": 1}'


def from_sentence(where: str, text: str) -> WrittenMove:
    """fcq's `Move 7D from column 1 to cell 2`, fc-solve's `Move a card from stack 0 to freecell 1`, or one
    that names cards."""
    match = _SENTENCE.fullmatch(text)
    if not match:
        if named := by_card(where, text):
            return named
        raise InputError(f"{where}: {quote(text)} is not a move like 'Move 7D from column 1 to cell 2'")
    cards = _cards(where, match["cards"] or "")
    count = len(cards) or int(match["count"] or 1)
    route = _place(match["source"]), _place(match["target"])
    return WrittenMove(where, text, (route,), None if "sequence" in text.lower() else count, cards)


def by_card(where: str, text: str) -> WrittenMove | None:
    """`8S to 9D`, `4H to temp` or `AH out`. None for text that is no such move."""
    match = _BY_CARD.fullmatch(shorten_names(text)) if len(text) <= LONGEST_BY_CARD else None
    if not match or not (card := _card(match["card"])):
        return None
    target = _target(match["target"] or "out")
    return None if target is None else WrittenMove(where, text, ((card, target),), cards=(card,))


def is_begun_by_card(text: str) -> bool:
    """Whether it starts like a move that names cards, though it may be mistyped."""
    match = _BY_CARD.fullmatch(text) if len(text) <= LONGEST_BY_CARD else None
    return bool(match and (_card(match["card"]) or _target(match["target"] or "out")))


def from_json(where: str, move: object, rules: Rules) -> WrittenMove:
    """One of a record's `moves`, or a string with a move."""
    match move:
        case str():
            return by_card(where, move) or from_code(where, move, rules)
        case {"from": str(source), "to": str(target), **rest} if all(
            re.fullmatch(_PLACE, place, re.IGNORECASE) for place in (source, target)
        ):
            card, count = rest.get("card", ""), rest.get("count")
            if isinstance(card, str) and isinstance(count, int | None):
                text, route = f"{card} from {source} to {target}".strip(), (_place(source), _place(target))
                is_auto = rest.get("auto") is True
                return WrittenMove(where, text, (route,), count, _cards(where, card), is_marked_auto=is_auto)
    raise InputError(f"{where}: {quote(json.dumps(move, default=repr))} is not a move like {_JSON_MOVE}")


def _card(text: str) -> Card | None:
    words = split_words(text)
    return words[0].card if len(words) == 1 else None


def _cards(where: str, text: str) -> tuple[Card, ...]:
    words = split_words(text)
    for word in words:
        if not word.card:
            raise InputError(f"{where}: {quote(word.text)} is not a card")
    return tuple(word.card for word in words if word.card)


def _target(text: str) -> End | None:
    text = re.sub("^(?:the|an?) ", "", text.lower())
    if re.fullmatch(_PLACE, text):
        return _place(text)
    return next((end for words, end in _UNNUMBERED.items() if re.fullmatch(words, text)), None) or _card(text)


def _place(text: str) -> Place:
    *_, kind, number = ["", *text.lower().split()]
    if not number.isdecimal():
        return FOUNDATION
    counts_from_zero = kind in ("stack", "freecell")  # fc-solve's words
    return Place("cell" if kind.endswith("cell") else "column", int(number) + counts_from_zero)
