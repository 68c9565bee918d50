"""Counting every card, and saying what is wrong when they do not make the pack."""

from collections import Counter

from fcq.solver.model.cards import ACE, DECK, KING, RANKS, SUITS, Card
from fcq.solver.model.errors import BoardError
from fcq.solver.model.rules import Rules
from fcq.solver.text.boards.board_lines import BoardLines
from fcq.solver.text.boards.cures import other_rule
from fcq.solver.text.boards.foundations import cards_at_home, foundations_of, read_foundations
from fcq.solver.text.boards.lines.line import LABEL_ADVICE, Line
from fcq.solver.text.words import UNDECODED, listed, quote

FEWEST_INFERRED = 3  # one or two absent low cards are as likely to have been forgotten as played


def count_cards(found: BoardLines, rules: Rules) -> tuple[int, ...]:
    """The foundations that complete the pack. Raises BoardError, naming the words or cards at fault."""
    foundations = read_foundations(found.foundations, found.in_play, rules)
    counted, pack = found.in_play + cards_at_home(foundations), Counter(DECK * rules.decks)
    extra, missing = counted - pack, pack - counted
    if not counted and not found.skipped:
        raise BoardError("it is empty: there are no cards to read")
    if not counted:
        raise BoardError(f"no cards found; {_not_read(found.skipped[0])}; cards are written like AS 10H QD")

    lines = list(filter(None, [found.cells, *found.body, found.foundations]))
    doubtful = [line for line in found.skipped if missing and _may_hold_cards(line)]
    missing -= Counter(card for line in doubtful for card in line.cards)  # written, among other words
    unread = [line for line in lines if line.strays] + doubtful
    faults = list(map(_not_read, unread[:3]))
    if not faults and not extra and not missing:
        return foundations
    if cause := _wrong_pack(counted, lines, rules):
        raise BoardError(cause)

    home = foundations_of(missing, rules) if missing and not extra and not found.foundations else None
    tops = " ".join(f"{SUITS[pile % 4]}-{RANKS[top - 1]}" for pile, top in enumerate(home or ()) if top)
    unlabelled = _line_of_tops(found.written, home or (), rules)
    if home and not faults and not unlabelled and missing.total() >= FEWEST_INFERRED:
        found.notes.append(f"took the absent cards to be on the foundations ({tops})")
        return home
    faults += [_doubled(card, counted[card], lines) for card in list(extra)[:3]]
    if len(extra) > 3:
        faults.append(f"too many of {listed(list(extra)[3:])} as well")
    if missing:
        faults.append(f"{listed(missing.elements())} {'is' if missing.total() == 1 else 'are'} missing")
    if unlabelled:
        faults.append(f"{unlabelled.where} {LABEL_ADVICE}; if not, add the line 'Foundations: {tops}'")
    elif home and not any(line.cards for line in unread):
        faults.append(f"if already played, add the line 'Foundations: {tops}'")
    raise BoardError("; ".join(faults))


def _line_of_tops(lines: list[Line], home: tuple[int, ...], rules: Rules) -> Line | None:
    """The foundations' top cards, written with no label, would pass for a line of the cards due next."""
    due = {Card(top + 1, SUITS[pile % 4]) for pile, top in enumerate(home) if 0 < top < KING}
    for line in lines[:2] + lines[-2:] if due else ():
        others = [card for card in line.cards if card not in due and card.rank != ACE]
        if line.label is None and due <= set(line.cards) and len(others) <= rules.cells:
            return line
    return None


def _may_hold_cards(line: Line) -> bool:
    are_short = all(len(word.text) <= 3 and not word.text.isdecimal() for word in line.words)
    return line.header == "cells" or bool(line.strays and (line.cards or are_short))


def _not_read(line: Line) -> str:
    if UNDECODED in line.text:
        return f"{line.where} is not in UTF-8; save the file as UTF-8"
    if not (words := [quote(word.text) for word in line.strays]):
        return f"{line.where} ({quote(line.text.strip())}) was passed over"
    return f"{line.where}: {listed(words, ', ')} {'are not cards' if words[1:] else 'is not a card'}"


def _wrong_pack(counted: Counter[Card], lines: list[Line], rules: Rules) -> str | None:
    words = [word for line in lines if line.kind == "cards" for word in line.words if word.card]
    top = max(card.rank for card in counted)
    if top == KING - 1 and all(any(map(str.isdecimal, word.text)) for word in words):
        return "the ranks seem to count from 0; write them from 1 to 13, or as A 2 3 ... T J Q K"
    if any(line.strays for line in lines):
        return None
    for decks in {1, 2} - {rules.decks}:
        if counted == Counter(DECK * decks):
            sizes = f"the board has {counted.total()} cards but the game has {len(DECK) * rules.decks}"
            return f"{sizes}; " + other_rule("decks", decks)
    if top < KING and counted == Counter(DECK[: 4 * top] * rules.decks):
        return f"only {counted.total()} cards, of ranks A to {RANKS[top - 1]}; fcq plays with full packs"
    return None


def _doubled(card: Card, count: int, lines: list[Line]) -> str:
    in_play = [line for line in lines if line.kind != "foundations"]
    places = [line.where for line in in_play for _ in range(line.cards.count(card))]
    if len(places) < count:
        places.append(f"the foundations on {lines[-1].where}")
    return f"{card} appears {'twice' if count == 2 else f'{count} times'} ({listed(places, ', ')})"
