"""Reading standard notation, with the habits that other programs add to it."""

import re

from fcq.solver.model.cards import CARDS_BY_NAME
from fcq.solver.model.errors import InputError
from fcq.solver.model.moves import FOUNDATION, Place
from fcq.solver.model.rules import Rules
from fcq.solver.text.solutions.notation import CELL_LETTERS, FOUNDATION_LETTER, MOST_UNJOINED_COLUMNS
from fcq.solver.text.solutions.written import End, Route, Unnamed, WrittenMove
from fcq.solver.text.words import quote

ANY_CELL_LETTER = "r"
OTHER_FOUNDATION_LETTER = "f"  # unless the game has a cell of that name
_LETTER = f"[{CELL_LETTERS}{FOUNDATION_LETTER}{ANY_CELL_LETTER}]"
_SIDE = f"[0-9]{{1,2}}|{_LETTER}"
_ENDING = "(?:v(?P<count>[0-9a-f])|=(?P<card>[a2-9tjqk][hcds]))?"
_CODE = re.compile(rf"(?P<route>(?:{_SIDE})-?(?:{_SIDE})){_ENDING}", re.IGNORECASE | re.ASCII)
_JOINED_CODE = re.compile(rf"(?:10|[1-9]|{_LETTER}){{2}}{_ENDING}", re.IGNORECASE | re.ASCII)


def is_code(word: str) -> bool:
    return _CODE.fullmatch(word) is not None


def parted(word: str, rules: Rules, may_be_digits: bool) -> list[str]:
    """The codes of a word such as `5h3r3r`, or else the word itself.

    Letters alone are English, and digits alone may be a deal's number. A slip in a long word is kept as a
    code, to be named.
    """
    is_mixed = any(map(str.isdecimal, word)) and (may_be_digits or not word.isdecimal())
    if not is_mixed or (is_code(word) and (len(word) < 4 or not word.isdecimal() or rules.columns > 9)):
        return [word]
    codes, at = [], 0
    while match := _JOINED_CODE.match(word, at):
        codes.append(match[0])
        at = match.end()
    if len(codes) < (2 if at == len(word) else 5):
        return [word]
    if rules.columns > MOST_UNJOINED_COLUMNS:
        raise InputError(f"with {rules.columns} columns, codes need spaces between them: {quote(word)}")
    return codes + [word[at:]] * (at < len(word))


def from_code(where: str, word: str, rules: Rules) -> WrittenMove:
    match = _CODE.fullmatch(word)
    if not match:
        raise InputError(f"{where}: {quote(word)} is not a move in standard notation, such as 4h, 7a or 26")
    count = int(match["count"], 16) if match["count"] else None
    cards = (CARDS_BY_NAME[match["card"].upper()],) if match["card"] else ()
    return WrittenMove(where, word, _routes(match["route"].lower(), rules), count, cards)


def _routes(code: str, rules: Rules) -> tuple[Route, ...]:
    """Each way to cut a code in two; those that stay on the table come first."""
    cuts = [code.split("-")] if "-" in code else [[code[:at], code[at:]] for at in range(1, len(code))]
    routes = [
        (_end(source, rules), _end(target, rules))
        for source, target in cuts
        if all(re.fullmatch(_SIDE, side) for side in (source, target))
    ]
    if rules.family.homes_whole_suits:  # in that one move, fc-solve counts the columns from 0
        routes += [
            (Place(at.kind, at.number + 1), to)
            for at, to in routes
            if isinstance(at, Place) and to == FOUNDATION != at
        ]
    return tuple(sorted(routes, key=lambda route: any(_is_off_table(end, rules) for end in route)))


def _end(code: str, rules: Rules) -> End:
    if code.isdecimal():
        return Place("column", int(code))
    if code == ANY_CELL_LETTER:
        return Unnamed.CELL
    if code == FOUNDATION_LETTER or (
        code == OTHER_FOUNDATION_LETTER and code not in CELL_LETTERS[: rules.cells]
    ):
        return FOUNDATION
    return Place("cell", CELL_LETTERS.index(code) + 1)


def _is_off_table(end: End, rules: Rules) -> bool:
    return isinstance(end, Place) and end.kind == "column" and not 1 <= end.number <= rules.columns
