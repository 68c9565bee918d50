"""Accounting for every card, and saying what is wrong when that fails."""

from collections import Counter
from collections.abc import Iterable

from fcq.solver.cards import DECK, KING, RANKS, SUITS, Card
from fcq.solver.errors import BoardError
from fcq.solver.reading.headers import piles_of, read_foundations
from fcq.solver.reading.lines import Line
from fcq.solver.reading.sheet import Sheet
from fcq.solver.reading.words import quote
from fcq.solver.rules import Rules

FEWEST_INFERRED = 3  # one or two absent low cards are as likely to have been forgotten as played
MOST_LISTED = 8
UNDECODED = "\N{REPLACEMENT CHARACTER}"


def account_for_cards(sheet: Sheet, rules: Rules, notes: list[str]) -> tuple[int, ...]:
    """The foundations that complete the pack. Raises BoardError, naming the words or cards at fault."""
    in_play = sheet.in_play()
    foundations = read_foundations(sheet.foundations, in_play, rules)
    counted, pack = sheet.count(foundations), Counter(DECK * rules.decks)
    extra, missing = counted - pack, pack - counted
    if not counted:
        raise BoardError(_why_no_cards(sheet))

    lines = [*sheet.card_lines, *filter(None, [sheet.foundations])]
    if missing:
        doubtful = [line for line in sheet.prose if line.may_hold_cards and line.strays]
        lines += doubtful
        missing -= Counter(card for line in doubtful for card in line.cards)  # written, among other words
    faults = [_not_cards(line) for line in lines if line.strays][:3]
    if not faults and not extra and not missing:
        return foundations

    home = None if faults or extra or sheet.foundations else _as_foundations(missing, rules)
    if home and missing.total() >= FEWEST_INFERRED:
        _check_no_line_is_home(sheet, home)
        notes.append(f"took the absent cards to be on the foundations ({_spell(home)})")
        return home
    if not faults and (wrong_pack := _wrong_pack(counted, rules)):
        raise BoardError(wrong_pack)
    faults += [_doubled(card, counted[card], sheet) for card in list(extra)[:3]]
    if len(extra) > 3:
        faults.append(f"too many of {_list(list(extra)[3:])} as well")
    if missing:
        faults.append(f"{_list(missing.elements())} {'is' if missing.total() == 1 else 'are'} missing")
    if home:
        faults.append(f"if already played, add the line 'Foundations: {_spell(home)}'")
    raise BoardError("; ".join(faults))


def _check_no_line_is_home(sheet: Sheet, home: tuple[int, ...]) -> None:
    """The foundations' top cards, written with no label, would pass for a column of the cards due next."""
    due = {Card(top + 1, SUITS[pile % 4]) for pile, top in enumerate(home) if top}
    lines = [line for line in sheet.body if line.cards]
    for line in (*lines[:1], *lines[-1:]):
        if line.label is None and len(due) > 1 and due <= set(line.cards):
            raise BoardError(
                f"{line.where} may be the foundations; if so, start it with 'Foundations:', "
                f"and if not, add the line 'Foundations: {_spell(home)}'"
            )


def _not_cards(line: Line) -> str:
    if UNDECODED in line.text:
        return f"{line.where} is not in UTF-8; save the file as UTF-8"
    words = [quote(word.text) for word in line.strays]
    return f"{line.where}: {_list(words, ', ')} {'are not cards' if words[1:] else 'is not a card'}"


def _why_no_cards(sheet: Sheet) -> str:
    if not sheet.prose:
        return "it is empty: there are no cards to read"
    line = sheet.prose[0]
    if UNDECODED in line.text:
        return _not_cards(line)
    return f"no cards found; {line.where} is {quote(line.text.strip())}, and cards are written like AS 10H QD"


def _as_foundations(missing: Counter[Card], rules: Rules) -> tuple[int, ...] | None:
    """The foundations that hold just these cards, if there are any."""
    tops = [0] * (4 * rules.decks)
    for first, suit in enumerate(SUITS):
        piles = piles_of([card.rank for card in missing.elements() if card.suit == suit], rules.decks)
        if piles is None or (rules.is_simon and set(piles) - {0, KING}):
            return None
        tops[first::4] = piles
    return tuple(tops)


def _wrong_pack(counted: Counter[Card], rules: Rules) -> str | None:
    for decks in (1, 2):
        if counted == Counter(DECK * decks):
            return (
                f"the board has {counted.total()} cards but the game has {len(DECK) * rules.decks}; "
                f"give --decks-num {decks}, or --game"
            )
    top = max(card.rank for card in counted)
    if top < KING and set(counted) == set(DECK[: 4 * top]):
        return (
            f"only {counted.total()} cards, of ranks A to {RANKS[top - 1]}; fcq plays with full packs, A to K"
        )
    return None


def _doubled(card: Card, count: int, sheet: Sheet) -> str:
    places = [line.where for line in sheet.card_lines for _ in range(line.cards.count(card))]
    if sheet.foundations and len(places) < count:
        places.append(f"the foundations on {sheet.foundations.where}")
    return f"{card} appears {'twice' if count == 2 else f'{count} times'} ({_list(places, ', ')})"


def _list(things: Iterable[object], between: str = " ") -> str:
    names = list(map(str, things))
    more = f" and {len(names) - MOST_LISTED} more" if len(names) > MOST_LISTED else ""
    return between.join(names[:MOST_LISTED]) + more


def _spell(foundations: tuple[int, ...]) -> str:
    return " ".join(f"{SUITS[pile % 4]}-{RANKS[top - 1]}" for pile, top in enumerate(foundations) if top)
