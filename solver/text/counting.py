"""Counting a board's cards, and saying what is wrong when they do not make the pack."""

import re
from collections import Counter

from fcq.solver.model.cards import ACE, DECK, KING, RANKS, SUITS, Card, foundation_cards
from fcq.solver.model.errors import BoardError, argument
from fcq.solver.model.rules import Rules
from fcq.solver.text.lines import LABEL_ADVICE, Line, other_rule
from fcq.solver.text.words import UNDECODED, listed, quote

FEWEST_INFERRED = 3  # one or two absent low cards are as likely to have been forgotten as played
MOST_UNREAD = 8  # lines of cards among other words; more than slips would explain
_ZERO = re.compile(r"(?<!\d)0(?!\d)")


class SeveralBoardsError(BoardError):
    def __init__(self) -> None:
        super().__init__("it holds more than one board; give each board a file of its own")


def base_of(in_play: list[Line], home: Line | None, rules: Rules) -> int:
    """The base rank by which the cards come nearest to the pack. Raises BoardError if several make it."""
    if isinstance(rules.base_rank, int):
        return rules.base_rank
    cards, pack = Counter(card for line in in_play for card in line.cards), Counter(DECK * rules.decks)

    def misfits(base: int) -> int:
        heights = (
            read_foundations(home, cards, rules, base) if home else foundations_of(pack - cards, rules, base)
        )
        counted = cards + cards_at_home(heights or (), base)
        return (counted - pack).total() + (pack - counted).total()

    counts = list(map(misfits, rules.bases))
    if counts.count(0) > 1:
        raise BoardError("no foundation shows the base rank; give " + argument("base_rank"))
    return rules.bases[counts.index(min(counts))]


def count_cards(
    in_play: list[Line], home: Line | None, skipped: list[Line], rules: Rules, base: int, notes: list[str]
) -> tuple[int, ...]:
    """The foundations that complete the pack. Raises BoardError, naming the words or the cards at fault."""
    cards = Counter(card for line in in_play for card in line.cards)
    foundations = read_foundations(home, cards, rules, base)
    counted, pack = cards + cards_at_home(foundations, base), Counter(DECK * rules.decks)
    lines = in_play + [home] * bool(home)
    unread = [line for line in lines if line and line.strays]
    if counted == pack and not unread:
        return foundations
    if not counted:
        why = f"no cards found; {_not_read(skipped[0])}; cards are written like AS 10H QD" if skipped else ""
        raise BoardError(why or "it is empty: there are no cards to read")

    extra, missing = counted - pack, pack - counted
    doubtful = [line for line in skipped if _may_hold_cards(line)]
    if sum(bool(line.cards) for line in unread + doubtful) > MOST_UNREAD:
        raise BoardError(f"this is no board in a form that fcq reads ({_not_read((unread + doubtful)[0])})")
    if cause := _wrong_pack(counted, in_play, rules, is_all_read=not unread):
        raise BoardError(cause)
    if 2 * extra.total() > len(DECK):
        raise SeveralBoardsError
    unread += doubtful if missing else []
    missing -= Counter(card for line in doubtful for card in line.cards)  # written, among other words
    faults = list(map(_not_read, unread[:3]))
    faults += [_doubled(card, counted[card], in_play, home) for card in list(extra)[:3]]
    faults += [f"too many of {listed(list(extra)[3:])} as well"] * (len(extra) > 3)

    inferred = foundations_of(missing, rules, base) if missing and not extra and not home else None
    piles = _piles(inferred or (), base)
    tops = " ".join(f"{pile[-1].suit}-{RANKS[pile[-1].rank - 1]}" for pile in piles if pile)
    unlabelled = _line_of_tops(in_play, inferred or (), rules, base)
    if inferred and not faults and not unlabelled and missing.total() >= FEWEST_INFERRED:
        notes.append(f"took the absent cards to be on the foundations ({tops})")
        return inferred
    if missing:
        faults.append(f"{listed(missing.elements())} {'is' if missing.total() == 1 else 'are'} missing")
    if unlabelled:
        faults.append(f"{unlabelled.where} {LABEL_ADVICE}; if not, add the line 'Foundations: {tops}'")
    elif inferred and not any(line.cards for line in unread):
        faults.append(f"if already played, add the line 'Foundations: {tops}'")
    raise BoardError("; ".join(faults))


def read_foundations(line: Line | None, in_play: Counter[Card], rules: Rules, base: int) -> tuple[int, ...]:
    """The heights of their piles, in the order of `Board.foundations`."""
    tops = [0] * (4 * rules.decks)
    for first, suit in enumerate(SUITS if line else ""):
        home = KING * rules.decks - sum(count for card, count in in_play.items() if card.suit == suit)
        ranks = [
            # `H-0` is an empty pile. So is `0H`, unless the suit has a ten's worth of cards at home.
            0 if _ZERO.search(word.text) and ("-" in word.text or home < 10) else word.card.height(base)
            for word in (line.words if line else ())
            if word.card and word.card.suit == suit
        ]
        if len(ranks) > rules.decks:  # every card is listed, or else the last mention wins, as in fc-solve
            ranks = _piles_of(ranks, rules.decks) or ranks[-rules.decks :]
        if rules.laps:  # one pile may stand for both laps
            ranks = [KING, *ranks] if len(ranks) == 1 and home > KING else sorted(ranks, reverse=True)
        for deck, rank in enumerate(ranks):  # PySolFC may name a suit that Simple Simon finished by its ace
            is_finished = rules.family.homes_whole_suits and rank == ACE and home >= KING
            tops[first + 4 * deck] = KING if is_finished else rank
    return tuple(tops)


def cards_at_home(heights: tuple[int, ...], base: int) -> Counter[Card]:
    return Counter(card for pile in _piles(heights, base) for card in pile)


def _piles(heights: tuple[int, ...], base: int) -> list[tuple[Card, ...]]:
    return [foundation_cards(SUITS[pile % 4], base)[:height] for pile, height in enumerate(heights)]


def foundations_of(cards: Counter[Card], rules: Rules, base: int) -> tuple[int, ...] | None:
    """The foundations that hold just these cards, if there are any."""
    tops = [0] * (4 * rules.decks)
    for first, suit in enumerate(SUITS):
        piles = _piles_of([card.height(base) for card in cards.elements() if card.suit == suit], rules.decks)
        if piles is None or (rules.family.homes_whole_suits and set(piles) - {0, KING}):
            return None
        if rules.laps and piles[0] < KING and piles[1]:
            return None
        tops[first::4] = piles
    return tuple(tops)


def _piles_of(ranks: list[int], decks: int) -> list[int] | None:
    """The tops of the piles that cards of one suit make, or None if they don't make piles from the ace up."""
    tops = [0] * decks
    for rank in sorted(ranks):
        if rank - 1 not in tops:
            return None
        tops[tops.index(rank - 1)] = rank
    return tops


def _line_of_tops(lines: list[Line], home: tuple[int, ...], rules: Rules, base: int) -> Line | None:
    """The foundations' top cards, written with no label, would pass for a line of the cards due next."""
    due = {foundation_cards(SUITS[pile % 4], base)[top] for pile, top in enumerate(home) if 0 < top < KING}
    lines = [line for line in lines if line.kind == "cards"]
    for line in lines[:2] + lines[-2:] if due else ():
        others = [card for card in line.cards if card not in due and card.rank != base]
        if line.label is None and due <= set(line.cards) and len(others) <= rules.cells:
            return line
    return None


def _may_hold_cards(line: Line) -> bool:
    are_short = all(len(word.text) <= 3 and not word.text.isdecimal() for word in line.words)
    return bool(line.label == "cells" or line.cards or (line.strays and are_short))


def _not_read(line: Line) -> str:
    if UNDECODED in line.text:
        return f"{line.where} is not in UTF-8; save the file as UTF-8"
    if not (words := [quote(word.text) for word in line.strays]):
        return f"{line.where} ({quote(line.text.strip())}) was passed over"
    return f"{line.where}: {listed(words, ', ')} {'are not cards' if words[1:] else 'is not a card'}"


def _wrong_pack(counted: Counter[Card], lines: list[Line], rules: Rules, is_all_read: bool) -> str | None:
    top = max(card.rank for card in counted)
    words = [word.text for line in lines for word in line.words if word.card]
    if top == KING - 1 and all(any(map(str.isdecimal, word)) for word in words):
        return "the ranks seem to count from 0; write them from 1 to 13, or as A 2 3 ... T J Q K"
    decks = 3 - rules.decks
    if is_all_read and counted == Counter(DECK * decks) and not _splits_into_packs(lines):
        sizes = f"the board has {counted.total()} cards but the game has {len(DECK) * rules.decks}"
        return f"{sizes}; " + other_rule("decks", decks)
    if is_all_read and top < KING and counted == Counter(DECK[: 4 * top] * rules.decks):
        return f"only {counted.total()} cards, of ranks A to {RANKS[top - 1]}; fcq plays with full packs"
    return None


def _splits_into_packs(lines: list[Line]) -> bool:
    cards = [card for line in lines for card in line.cards]
    return len(cards) > len(DECK) == len(set(cards[: len(DECK)]))


def _doubled(card: Card, count: int, in_play: list[Line], home: Line | None) -> str:
    places = [line.where for line in in_play for _ in range(line.cards.count(card))]
    if home and len(places) < count:
        places.append(f"the foundations on {home.where}")
    return f"{card} appears {'twice' if count == 2 else f'{count} times'} ({listed(places, ', ')})"
