"""Moves written one at a time: as sentences, as codes in standard notation, or as JSON objects."""

import json
import re

from fcq.solver.model.cards import Card
from fcq.solver.model.errors import InputError
from fcq.solver.model.moves import FOUNDATION, Place
from fcq.solver.model.rules import Rules
from fcq.solver.text.solutions.notation import CELL_LETTERS, FOUNDATION_LETTER
from fcq.solver.text.solutions.written import Route, WrittenMove
from fcq.solver.text.words import quote, split_words

_PLACE = r"(?:(?:the |empty )?(?:foundations?|(?:column|cell|stack|freecell) [0-9]{1,3}))"
_SENTENCE = re.compile(
    rf"move (?:(?:a|(?P<count>[0-9]{{1,3}})) cards? from|the sequence on top of|(?P<cards>.{{2,80}}?) from) "
    rf"(?P<source>{_PLACE}) to (?P<target>{_PLACE})(?:,? onto \S+)?[.,;]*",
    re.IGNORECASE,
)
_JSON_MOVE = '{"from": "column 4", "to": "cell 1", "count": 1}'
_SIDE = f"[0-9]{{1,2}}|[{CELL_LETTERS}{FOUNDATION_LETTER}]"
_CODE = re.compile(rf"(?P<route>(?:{_SIDE})-?(?:{_SIDE}))(?:v(?P<count>[0-9a-f]))?", re.IGNORECASE)


def from_sentence(where: str, text: str) -> WrittenMove:
    """fcq's `Move 7D from column 1 to cell 2`, or fc-solve's `Move a card from stack 0 to freecell 1`."""
    match = _SENTENCE.fullmatch(text)
    if not match:
        raise InputError(f"{where}: {quote(text)} is not a move like 'Move 7D from column 1 to cell 2'")
    cards = _cards(where, match["cards"] or "")
    count = len(cards) or int(match["count"] or 1)
    route = _place(match["source"]), _place(match["target"])
    return WrittenMove(where, text, (route,), None if "sequence" in text.lower() else count, cards)


def is_code(word: str) -> bool:
    return _CODE.fullmatch(word) is not None


def from_code(where: str, word: str, rules: Rules) -> WrittenMove:
    match = _CODE.fullmatch(word)
    if not match:
        raise InputError(f"{where}: {quote(word)} is not a move in standard notation, such as 4h, 7a or 26")
    count = int(match["count"], 16) if match["count"] else None
    return WrittenMove(where, word, _routes(match["route"].lower(), rules), count)


def from_json(where: str, move: object, rules: Rules) -> WrittenMove:
    """One of a record's `moves`, or a code."""
    match move:
        case str():
            return from_code(where, move, rules)
        case {"from": str(source), "to": str(target), **rest} if all(
            re.fullmatch(_PLACE, place, re.IGNORECASE) for place in (source, target)
        ):
            card, count = rest.get("card", ""), rest.get("count")
            if isinstance(card, str) and isinstance(count, int | None):
                text = f"{card} from {source} to {target}".strip()
                return WrittenMove(
                    where, text, ((_place(source), _place(target)),), count, _cards(where, card)
                )
    raise InputError(f"{where}: {quote(json.dumps(move))} is not a move like {_JSON_MOVE}")


def _cards(where: str, text: str) -> tuple[Card, ...]:
    words = split_words(text)
    for word in words:
        if not word.card:
            raise InputError(f"{where}: {quote(word.text)} is not a card")
    return tuple(word.card for word in words if word.card)


def _place(text: str) -> Place:
    *_, kind, number = ["", *text.lower().split()]
    if not number.isdecimal():
        return FOUNDATION
    counts_from_zero = kind in ("stack", "freecell")  # fc-solve's words
    return Place("cell" if kind.endswith("cell") else "column", int(number) + counts_from_zero)


def _routes(code: str, rules: Rules) -> tuple[Route, ...]:
    """Each way to cut a code in two; those that stay on the table come first."""
    cuts = [code.split("-")] if "-" in code else [[code[:at], code[at:]] for at in range(1, len(code))]
    routes = [
        (_coded_place(source), _coded_place(target))
        for source, target in cuts
        if all(re.fullmatch(_SIDE, side) for side in (source, target))
    ]
    if rules.family.homes_whole_suits:  # in that one move, fc-solve counts the columns from 0
        routes += [(Place(at.kind, at.number + 1), to) for at, to in routes if to == FOUNDATION != at]
    return tuple(sorted(routes, key=lambda route: any(_is_off_table(place, rules) for place in route)))


def _coded_place(code: str) -> Place:
    if code.isdecimal():
        return Place("column", int(code))
    return FOUNDATION if code == FOUNDATION_LETTER else Place("cell", CELL_LETTERS.index(code) + 1)


def _is_off_table(place: Place, rules: Rules) -> bool:
    return place.kind == "column" and not 1 <= place.number <= rules.columns
