"""Reading one move: in standard notation, as a sentence, by its cards, or as a JSON object."""

import json
import re

from fcq.solver.model.cards import CARDS_BY_NAME, Card
from fcq.solver.model.errors import InputError
from fcq.solver.model.moves import FOUNDATION, REDEALING, Place
from fcq.solver.model.rules import Rules
from fcq.solver.model.written import End, Route, Unnamed, WrittenMove
from fcq.solver.text.standard import CELL_LETTERS, FOUNDATION_LETTER, MOST_UNJOINED_COLUMNS, REDEAL_CODE
from fcq.solver.text.words import quote, shorten_names, split_words

ANY_CELL_LETTER = "r"
OTHER_FOUNDATION_LETTER = "f"  # unless the game has a cell of that name
_LETTER = f"[{CELL_LETTERS}{FOUNDATION_LETTER}{ANY_CELL_LETTER}]"
_SIDE = f"[0-9]{{1,2}}|{_LETTER}"
_ENDING = "(?:v(?P<count>[0-9a-f])|=(?P<card>[a2-9tjqk][hcds]))?"
_CODE = re.compile(rf"(?P<route>(?:{_SIDE})-?(?:{_SIDE})){_ENDING}", re.IGNORECASE | re.ASCII)
# With nothing between the codes, the tenth column is 10 or else 0.
_JOINED_CODES = [
    re.compile(rf"(?:{column}|{_LETTER}){{2}}{_ENDING}", re.IGNORECASE | re.ASCII)
    for column in ("10|[1-9]", "[0-9]")
]
TENTH_COLUMN = 10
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


def is_code(word: str) -> bool:
    return _CODE.fullmatch(word) is not None or is_redeal(word)


def is_redeal(text: str) -> bool:
    return text.lower().rstrip(".") == REDEAL_CODE


def parted(word: str, rules: Rules, may_be_digits: bool) -> list[str]:
    """The codes of a word such as `5h3r3r`, or else the word itself.

    Letters alone are English, and digits alone may be a deal's number. A slip in a long word is kept as a
    code, to be named.
    """
    is_mixed = any(map(str.isdecimal, word)) and (may_be_digits or not word.isdecimal())
    if not is_mixed or (is_code(word) and (len(word) < 4 or not word.isdecimal() or rules.columns > 9)):
        return [word]
    codes: list[str] = []
    for shape in _JOINED_CODES[: 1 + (rules.columns >= TENTH_COLUMN)]:
        found, at = [], 0
        while match := shape.match(word, at):
            found.append(match[0])
            at = match.end()
        codes = max(codes, found, key=lambda each: sum(map(len, each)))
    at = sum(map(len, codes))
    if len(codes) < (2 if at == len(word) else 5):
        return [word]
    if rules.columns > MOST_UNJOINED_COLUMNS:
        raise InputError(f"with {rules.columns} columns, codes need spaces between them: {quote(word)}")
    return codes + [word[at:]] * (at < len(word))


def from_code(where: str, word: str, rules: Rules) -> WrittenMove:
    if is_redeal(word):
        return WrittenMove(where, word, ((REDEALING, REDEALING),))
    match = _CODE.fullmatch(word)
    if not match:
        raise InputError(f"{where}: {quote(word)} is not a move in standard notation, such as 4h, 7a or 26")
    count = int(match["count"], 16) if match["count"] else None
    cards = (CARDS_BY_NAME[match["card"].upper()],) if match["card"] else ()
    route, routes = match["route"], _routes(match["route"].lower(), rules)
    off_table = [end for end in routes[0] if _is_off_table(end, rules)]
    if off_table and (len(route.replace("-", "")) > 2 or "0" in route):  # no slip, but another notation
        columns = f"the columns are 1 to {rules.columns}" + ", and 0 is the tenth" * ("0" in route)
        raise InputError(f"{where}: {quote(word)} is not a move in a notation that fcq reads: {columns}")
    return WrittenMove(where, word, routes, count, cards)


def _routes(code: str, rules: Rules) -> tuple[Route, ...]:
    """Each way to cut a code in two; those that stay on the table come first."""
    cuts = [code.split("-")] if "-" in code else [[code[:at], code[at:]] for at in range(1, len(code))]
    routes = [
        (_end(source, rules), _end(target, rules))
        for source, target in cuts
        if all(re.fullmatch(_SIDE, side) for side in (source, target))
    ]
    if rules.family.homes_whole_suits and (column := re.fullmatch("([0-9]+)h", code)):
        routes.append((Place("column", int(column[1]) + 1), FOUNDATION))  # here fc-solve counts from 0
    return tuple(sorted(routes, key=lambda route: any(_is_off_table(end, rules) for end in route)))


def _end(code: str, rules: Rules) -> End:
    if code.isdecimal():
        return Place("column", TENTH_COLUMN if code == "0" else int(code))
    if code == ANY_CELL_LETTER:
        return Unnamed.CELL
    if code == FOUNDATION_LETTER or (
        code == OTHER_FOUNDATION_LETTER and code not in CELL_LETTERS[: rules.cells]
    ):
        return FOUNDATION
    return Place("cell", CELL_LETTERS.index(code) + 1)


def _is_off_table(end: End, rules: Rules) -> bool:
    return isinstance(end, Place) and end.kind == "column" and not 1 <= end.number <= rules.columns


def from_sentence(where: str, text: str) -> WrittenMove:
    """fcq's `Move 7D from column 1 to cell 2`, or fc-solve's `Move a card from stack 0 to freecell 1`."""
    if not (match := _SENTENCE.fullmatch(text)):
        raise InputError(f"{where}: {quote(text)} is not a move like 'Move 7D from column 1 to cell 2'")
    cards = _cards(where, match["cards"] or "")
    count = len(cards) or int(match["count"] or 1)
    route = _place(match["source"]), _place(match["target"])
    return WrittenMove(where, text, (route,), None if "sequence" in text.lower() else count, cards)


def by_cards(where: str, line: str, is_expected: bool = False) -> list[WrittenMove]:
    """Moves such as `8S to 9D, 4H to temp, AH out`, or none. Where they are expected, a slip is an error."""
    moves = []
    for text in (part.strip() for part in re.split("[,;]", line.rstrip(",;"))):
        match = _BY_CARD.fullmatch(shorten_names(text)) if len(text) <= LONGEST_BY_CARD else None
        card, target = match and _card(match["card"]), match and _target(match["target"] or "out")
        if card and target:
            moves.append(WrittenMove(where, text, ((card, target),), cards=(card,)))
        elif is_redeal(text) and (is_expected or moves):
            moves.append(WrittenMove(where, text, ((REDEALING, REDEALING),)))
        elif (moves and (is_expected or not line.lower().startswith("move"))) or (
            is_expected and (card or target)
        ):
            raise InputError(
                f"{where}: {quote(text)} is not a move like '8S to 9D', '4H to temp' or 'AH out'"
            )
        else:
            return []
    return moves


def from_json(where: str, move: object, rules: Rules) -> WrittenMove:
    """One of a record's `moves`, or a string with a move."""
    match move:
        case str():
            if _SENTENCE.fullmatch(move):
                return from_sentence(where, move)
            named = by_cards(where, move)
            return named[0] if len(named) == 1 else from_code(where, move, rules)
        case {"to": str(target)} if is_redeal(target):
            return from_code(where, target, rules)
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
