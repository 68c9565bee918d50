"""Checks that patience boards cannot be won:    python3 checker.py FILE

FILE has a record on each line, as `fcq solve --format jsonl` prints them. For each that is `unsolvable`,
this program builds a set of positions that holds the start, holds no win, and that no move leaves. It
shares no code with fcq's search, and compares whole positions.

It judges the board that a record shows. It does not check that this is the deal that the record names.
It does not check wins. It exits 0 if every loss is confirmed, 1 if one is refuted, 3 if one met a limit or
there is none, and 2 for bad input.

It trusts six facts, which fcq's docs/proofs.md proves:

1. Order. The order of the cells and foundations does not count; nor, with no redeal, that of the columns.
2. Runs. A run that needs room to move can be moved card by card; in Simple Simon, by its one-suit pieces.
3. Forgetting. Twins are cards that build alike. If a position forgets which twin a card is, and lets it
   go home as any that is not accounted for, it has all the moves that it had before.
4. Safe moves. A card is safe if each foundation of its suit has reached the rank below, and each card that
   could be built on it is home or safe. Where cards may be taken back, it must be safe even if it is home.
   Sending a safe card home brings a win nearer, if there is one. So no shortest win takes one back.
   No card is safe under laps or redeals; nor if cards are built up too, unless by suit with one deck.
5. Layers. A position that is lost with more forgotten is lost. So a search may leave it out.
6. Counting. A card is fixed while it lies where no move could put it. Each time that a win moves one, there
   is a place for every card that is neither fixed nor able to be home. If no order allows that, all is lost.

A record's `proof` only advises which cards not to forget. Bad advice costs time, and can do no more.
"""

import json
import math
import re
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import Any, NamedTuple

DEFAULT_SECONDS = 1200.0
DEFAULT_MEMORY = 2 << 30

# A card is a byte: 16 times its rank, plus its suit. The last bit is its colour. A card whose suit is
# forgotten has FORGOTTEN in place of the suit, and keeps its colour if building goes by colour.
RANKS, SUITS = "A23456789TJQK", "HCDS"
RANK, SUIT, COLOUR, FORGOTTEN, KING = 16, 7, 1, 4, 13
CARDS = {f"{RANKS[rank]}{SUITS[suit]}": RANK * (rank + 1) + suit for rank in range(KING) for suit in range(4)}
ALL_CARDS = frozenset(CARDS.values())

# A column has its cards from the deepest up. The foundations are one pile, of the card that each wants next;
# a full one wants a card of rank 14. The redeals that are left are a pile with a byte for each. Under that
# rule each column is a place of its own, from COLUMN on. Ranks are counted from the base rank.
FOUNDATIONS, REDEALS, CELL, COLUMN = range(4)
PACKET = 4
ANY_ONE_CARD, *KIND_BITS = [1 << bit for bit in range(1 + 4 * (KING + 1))]

# What Python needs to keep each.
BYTES_A_POSITION, BYTES_WAITING, BYTES_A_PILE, BYTES_A_MOVE = 130, 300, 1000, 300

# Only Simple Simon has moves of its own. Any other name might be a misspelling of it.
GAMES = (
    *("freecell", "relaxed_freecell", "forecell", "bakers_game", "kings_only_bakers_game", "eight_off"),
    *("seahaven_towers", "relaxed_seahaven_towers", "beleaguered_castle", "citadel", "streets_and_alleys"),
    *("bakers_dozen", "good_measure", "cruel", "fan", "der_katzenschwanz", "die_schlange", "simple_simon"),
    *("penguin", "double_freecell", "challenge_freecell", "super_challenge_freecell", "perseverance"),
    *("fortress", "canister", "american_canister", "somerset", "king_albert", "raglan"),
)
RULES: dict[str, Any] = {
    "decks": range(1, 3),
    "columns": range(1, 21),
    "cells": range(13),
    "built_by": ("alternate_color", "suit", "rank"),
    "sequence_move": ("limited", "unlimited"),
    "empty_filled_by": ("any", "kings", "none"),
    "take_back": (False, True),
    "base_rank": (*range(1, KING + 1), "dealt"),
    "laps": (False, True),
    "reserve": (False, True),
    "up_or_down": (False, True),
    "redeals": (*range(100), "unlimited"),
}
# As a record that lacks them means.
LATER_RULES = {name: values[0] for name, values in list(RULES.items())[6:]}
SPECIAL_RULES = ("laps", "reserve", "up_or_down", "redeals")


class LimitError(Exception):
    """The check has run out of `seconds` or of `memory`."""


class Budget:
    """Counts the positions of all layers. `poll` is called about ten times a second."""

    def __init__(self, seconds: float, memory: int, poll: Callable[[], object] | None) -> None:
        self.polled = time.monotonic()
        self.end, self.memory, self.poll = self.polled + seconds, min(memory, 1 << 62), poll
        self.entered = 0

    def enter(self) -> None:
        self.entered += 1
        self.memory -= BYTES_A_POSITION + BYTES_WAITING
        if self.memory < 0:
            raise LimitError("memory")
        if self.entered % 256 == 1:
            now = time.monotonic()
            if self.entered % 4096 == 1:
                time.sleep(0)  # compiled, nothing else lets other threads run
            if now > self.end:
                raise LimitError("seconds")
            if self.poll and now > self.polled + 0.1:
                self.poll()
                self.polled = time.monotonic()
                self.end += self.polled - now  # the caller's time is not ours


class Rules:
    """What the rules say of single cards."""

    def __init__(self, rules: dict[str, Any], is_simon: bool) -> None:
        self.cells, self.is_simon = rules["cells"], is_simon
        self.by_suit, self.by_colour = rules["built_by"] == "suit", rules["built_by"] == "alternate_color"
        self.is_unlimited, self.takes_back = rules["sequence_move"] == "unlimited", rules["take_back"]
        self.least_filler = {"any": 1, "kings": KING, "none": KING + 1}[rules["empty_filled_by"]]
        self.has_laps, self.has_reserve, self.builds_up = rules["laps"], rules["reserve"], rules["up_or_down"]
        self.has_redeals, self.has_endless_redeals = rules["redeals"] != 0, rules["redeals"] == "unlimited"
        may_need_hosts = self.builds_up and not (self.by_suit and rules["decks"] == 1)
        self.has_safe_moves = not (is_simon or self.has_laps or self.has_redeals or may_need_hosts)

    def blank(self, card: int) -> int:
        """A card with its suit forgotten, which stands for its twins too."""
        if self.by_suit:
            return card
        return card - (card & SUIT) + FORGOTTEN + (card & COLOUR if self.by_colour else 0)

    def bit_of_kind(self, card: int) -> int:
        """Twins are one kind."""
        return KIND_BITS[4 * rank_of(card) + self.blank(card) % 4]

    def builds(self, card: int, onto: int) -> bool:
        if rank_of(card) + 1 != rank_of(onto) and not (self.builds_up and rank_of(card) - 1 == rank_of(onto)):
            return False
        if self.by_suit:
            return card & SUIT == onto & SUIT
        return not self.by_colour or card & COLOUR != onto & COLOUR

    def fills(self, card: int) -> bool:
        return rank_of(card) >= self.least_filler

    def moves_with(self, card: int, below: int) -> bool:
        """Whether a run may hold these two cards and still need no room to move. Fact 2."""
        return self.builds(card, below) and (self.is_unlimited or (self.is_simon and card + RANK == below))

    def fixed_in(self, column: bytes) -> bytes:
        """A column up to the highest card that no move could put there. The cards on that are loose."""
        size = len(column)
        while size and (
            self.builds(column[size - 1], column[size - 2]) if size > 1 else self.fills(column[0])
        ):
            size -= 1
        return column[:size]

    def is_safe(self, card: int, wanted: bytes) -> bool:
        """Fact 4."""
        if not self.has_safe_moves:
            return False
        if card - RANK < wanted[0] - (wanted[0] & SUIT):  # every card of a lower rank is home
            return True
        if copies_in_play(card - RANK, wanted):
            return False
        for suit in range(4):
            child = card - (card & SUIT) - RANK + suit
            may_come = self.builds(child, card) and (self.takes_back or copies_in_play(child, wanted))
            if may_come and not self.is_safe(child, wanted):
                return False
        return True

    def wanted_now(self, wanted: bytes) -> bytes:
        """Under laps, a suit's second foundation waits until its first is full."""
        if not self.has_laps:
            return wanted
        return bytes({card & SUIT: card for card in wanted if rank_of(card) <= KING}.values())

    def on_top_now(self, wanted: bytes) -> bytes:
        """The cards that may be taken back. Under laps, a second foundation covers the first."""
        tops = [card - RANK for card in wanted[::-1] if rank_of(card) > 1]
        return bytes({card & SUIT: card for card in tops}.values() if self.has_laps else tops)


def rank_of(card: int) -> int:
    return card >> 4


def copies_in_play(card: int, wanted: bytes) -> int:
    copies = 0
    for next_card in wanted:
        copies += next_card & SUIT == card & SUIT and next_card <= card
    return copies


def exchanged(wanted: bytes, card: int, other: int) -> bytes:
    return bytes(sorted(wanted.replace(bytes([card]), bytes([other]), 1)))


class Pile:
    """A column, a cell or the foundations. A game makes each pile once, and gives it a prime of its own."""

    def __init__(self, place: int, cards: bytes, fixed: bytes, prime: int, takes: int) -> None:
        self.place, self.cards, self.fixed, self.prime = place, cards, fixed, prime
        self.takes = takes  # a bit for each kind of card that may be put on it
        self.lifts: list[Lift] | None = None  # once they are needed


class Lift:
    """Cards that a move may take from a pile, and what they leave."""

    def __init__(self, pile: Pile, cards: bytes, rest: Pile, fits: int) -> None:
        self.pile, self.cards, self.rest = pile, cards, rest
        self.fits = fits  # the bits of which a pile must take one
        self.moves: dict[object, Move] = {}  # those that have been needed, by where they go


class Move:
    """It changes two piles into two others.

    An exit frees a fixed card, or sends one home for good. So no line leads back from it.
    """

    def __init__(self, lift: Lift, target: Pile, grown: Pile, is_final: bool) -> None:
        self.source, self.rest, self.target, self.grown = lift.pile, lift.rest, target, grown
        self.before, self.after = self.source.prime * self.target.prime, self.rest.prime * self.grown.prime
        frees = len(self.rest.fixed) < len(self.source.fixed)
        self.is_exit = frees or is_final
        # A guess at how little it helps, which sets the order of the exits and nothing else.
        room = 0 if self.target.cards else 8 if self.target.place == CELL else 16
        self.cost = (
            room + 2 * rank_of(min(self.rest.cards, default=0)) + len(self.rest.fixed) if frees else 100
        )


class Position:
    """Its piles, the foundations first. Its `number` is the product of their primes.

    So two positions have the same number just if they have the same piles, in any order. Fact 1.
    """

    def __init__(self, piles: list[Pile], number: int) -> None:
        self.piles, self.number = piles, number

    def number_after(self, move: Move) -> int:
        return self.number // move.before * move.after

    def after(self, move: Move, number: int) -> "Position":
        piles = self.piles[:]
        piles[place_of(move.source, piles)] = move.rest
        piles[place_of(move.target, piles)] = move.grown
        return Position(piles, number)

    def is_won(self) -> bool:
        home = self.piles[0]
        return rank_of(home.cards[0]) > KING  # the lowest foundation is full


def place_of(pile: Pile, piles: list[Pile]) -> int:
    place = 0
    while piles[place] is not pile:
        place += 1
    return place


class Game:
    """The moves of a game in which loose cards that are not `pinned` have their suits forgotten.

    With every card pinned, this is the real game.
    """

    def __init__(self, rules: Rules, pinned: frozenset[int], budget: Budget) -> None:
        self.rules, self.budget, self.last_prime = rules, budget, 1
        unpinned = ALL_CARDS - pinned
        self.forgetting = bytes([self.rules.blank(card) if card in unpinned else card for card in range(256)])
        self.piles: list[dict[bytes, Pile]] = [{} for _ in range(COLUMN + 20)]  # by place, and by cards

    def position(self, piles: Iterable[tuple[int, bytes]]) -> Position:
        made = [self.pile(place, cards) for place, cards in piles]
        return Position(made, math.prod([pile.prime for pile in made]))

    def pile(self, place: int, cards: bytes) -> Pile:
        known = self.piles[place]
        if cards not in known:
            self.budget.memory -= BYTES_A_PILE
            fixed = self.rules.fixed_in(cards) if place == COLUMN and not self.rules.has_redeals else b""
            seen = cards if place < CELL else fixed + cards[len(fixed) :].translate(self.forgetting)
            if seen not in known:
                self.last_prime = prime_after(self.last_prime)
                known[seen] = Pile(place, seen, fixed, self.last_prime, self.taken_by(place, seen))
            known[cards] = known[seen]
        return known[cards]

    def taken_by(self, place: int, cards: bytes) -> int:
        if place in (REDEALS, CELL):
            return ANY_ONE_CARD if place == CELL and not cards and not self.rules.has_reserve else 0
        takes = 0
        for card in ALL_CARDS:
            if place == FOUNDATIONS:
                is_taken = card in self.rules.wanted_now(cards)
            else:
                is_taken = self.rules.builds(card, cards[-1]) if cards else self.rules.fills(card)
            takes |= self.rules.bit_of_kind(card) if is_taken else 0
        return takes

    def lifts(self, pile: Pile) -> list[Lift]:
        if pile.lifts is None:
            pile.lifts = []
            for cards, rest in self.partings(pile.place, pile.cards):
                fits = self.rules.bit_of_kind(cards[0]) | (ANY_ONE_CARD if len(cards) == 1 else 0)
                pile.lifts.append(Lift(pile, cards, self.pile(pile.place, rest), fits))
        return pile.lifts

    def partings(self, place: int, cards: bytes) -> list[tuple[bytes, bytes]]:
        """The cards that may leave a pile together, with what they leave."""
        found = []
        if place >= CELL:
            for depth in range(len(cards) - 1, -1, -1):
                found.append((cards[depth:], cards[:depth]))
                if depth and not self.rules.moves_with(cards[depth], cards[depth - 1]):
                    break
        elif place == FOUNDATIONS and self.rules.takes_back:
            for card in self.rules.on_top_now(cards):
                lowered = exchanged(cards, card + RANK, card)
                if not self.rules.is_safe(card, lowered):
                    found.append((bytes([card]), lowered))
        return found

    def moves(self, position: Position) -> list[Move]:
        """Every move that changes the position; or only a safe one, if there is such a move."""
        piles = position.piles
        found: list[Move] = []
        home, takes = piles[0], 0
        for target in range(1, len(piles)):
            pile = piles[target]
            takes |= pile.takes
        for source in range(len(piles)):
            for lift in self.lifts(piles[source]):
                may_go_home = len(lift.cards) == 1 and home.takes & lift.fits != 0
                if self.rules.is_simon:
                    may_go_home = len(lift.cards) == KING
                if source and may_go_home and self.add_moves_home(found, lift, piles):
                    return found[-1:]
                if takes & lift.fits:
                    self.add_other_moves(found, lift, piles, source)
        return found

    def add_moves_home(self, found: list[Move], lift: Lift, piles: list[Pile]) -> bool:
        """Say whether it has added a safe one."""
        home, names = piles[0], self.names(lift.cards, piles)
        for card in names:
            if card in self.rules.wanted_now(home.cards):
                found.append(self.move_home(lift, home, card))
                if len(names) == 1 and self.rules.is_safe(card, home.cards):
                    return True
        return False

    def add_other_moves(self, found: list[Move], lift: Lift, piles: list[Pile], source: int) -> None:
        """A move to a pile like that which is left changes nothing, and two like piles give one move."""
        last = lift.rest
        for target in range(1, len(piles)):
            pile = piles[target]
            if pile.takes & lift.fits and target != source and pile is not lift.rest and pile is not last:
                found.append(self.move_onto(lift, pile))
                last = pile

    def move_onto(self, lift: Lift, pile: Pile) -> Move:
        move = lift.moves.get(pile)
        if move is None:
            self.budget.memory -= BYTES_A_MOVE
            grown = self.pile(pile.place, pile.cards + lift.cards)
            move = lift.moves[pile] = Move(lift, pile, grown, False)
        return move

    def move_home(self, lift: Lift, home: Pile, card: int) -> Move:
        move = lift.moves.get((home, card))
        if move is None:
            self.budget.memory -= BYTES_A_MOVE
            raised = self.pile(FOUNDATIONS, exchanged(home.cards, card, card + RANK * len(lift.cards)))
            move = lift.moves[home, card] = Move(lift, home, raised, not self.rules.takes_back)
        return move

    def redealt(self, position: Position) -> Position | None:
        """The columns are gathered from the left, each from its top card down, and dealt in packets."""
        redeals, columns = position.piles[1], [pile for pile in position.piles if pile.place >= COLUMN]
        cards = b"".join([pile.cards[::-1] for pile in columns])
        if not redeals.cards or len(cards) > PACKET * len(columns):
            return None
        piles = [(pile.place, pile.cards) for pile in position.piles if pile.place < COLUMN]
        piles[1] = REDEALS, redeals.cards if self.rules.has_endless_redeals else redeals.cards[1:]
        for column in range(len(columns)):
            piles.append((COLUMN + column, cards[PACKET * column : PACKET * (column + 1)][::-1]))
        return self.position(piles)

    def names(self, cards: bytes, piles: list[Pile]) -> list[int]:
        """The cards that a run's top card may be, if it is all of one suit. Fact 3."""
        top = cards[len(cards) - 1]
        if not top & FORGOTTEN:
            return [top] if len({card & SUIT for card in cards}) == 1 else []
        names, home = [], piles[0]
        for twin in range(top - (top & SUIT), top - (top & SUIT) + 4):
            if self.rules.blank(twin) == top:
                unseen = copies_in_play(twin, home.cards)
                for pile in piles:
                    if pile is not home:
                        for card in pile.cards:
                            unseen -= card == twin
                if unseen > 0:
                    names.append(twin)
        return names


def prime_after(number: int) -> int:
    number += 1
    divisor = 2
    while divisor * divisor <= number:
        if number % divisor:
            divisor += 1
        else:
            number, divisor = number + 1, 2
    return number


class Counting:
    """Fact 6, for one deck. It says whether columns that have these cards fixed are lost, and remembers."""

    def __init__(self, rules: Rules, budget: Budget) -> None:
        self.rules, self.budget = rules, budget
        self.known: dict[tuple[bytes, ...], bool] = {}
        # Twins are one kind. Each kind but a king comes right after the one that it builds on.
        kinds = sorted({self.rules.blank(card) for card in ALL_CARDS})
        order: list[int] = []
        for kind in [kind for kind in kinds if rank_of(kind) == KING]:
            order.append(kind)
            while rank_of(order[-1]) > 1:
                order += [child for child in kinds if self.rules.builds(child, order[-1])]
        self.order = bytes(order)

    def is_lost(self, columns: list[bytes]) -> bool:
        key = tuple(sorted(columns))
        if key not in self.known:
            self.budget.enter()
            is_lost = any(columns)
            for at in self.steps(columns):
                after = columns[:]
                after[at] = self.rules.fixed_in(columns[at][:-1])
                if not self.is_lost(after):
                    is_lost = False
                    break
            self.known[key] = is_lost
        return self.known[key]

    def steps(self, columns: list[bytes]) -> list[int]:
        """The columns whose top cards may be freed; or only one, if that can do no harm."""
        rules = self.rules
        is_fixed = bytearray(256)
        is_blocked = bytearray(256)  # whether a lower card of its suit is fixed
        tops, hosts, guests = bytearray(256), bytearray(256), bytearray(256)  # how many of each kind
        empty = 0
        for column in columns:
            for card in column:
                is_fixed[card] = True
            if column:
                tops[rules.blank(column[len(column) - 1])] += 1
            else:
                empty += 1
        for rank in range(1, KING + 1):
            for card in range(RANK * rank, RANK * rank + 4):
                is_blocked[card] = is_blocked[card - RANK] or is_fixed[card - RANK]
                hosts[rules.blank(card)] += not is_fixed[card]
                guests[rules.blank(card)] += is_blocked[card] and not is_fixed[card]
        found = []
        for at in range(len(columns)):
            column = columns[at]
            if column:
                card = column[len(column) - 1]
                if self.is_harmless(card, is_fixed, is_blocked):
                    return [at]
                kind = rules.blank(card)
                tops[kind] -= 1
                hosts[kind] += rules.is_unlimited
                guests[kind] += is_blocked[card]
                if self.has_room(tops, hosts, guests, 0, 0, rules.cells, empty):
                    found.append((is_blocked[card], min(column), at))
                tops[kind] += 1
                hosts[kind] -= rules.is_unlimited
                guests[kind] -= is_blocked[card]
        return [at for _, _, at in sorted(found)]

    def is_harmless(self, card: int, is_fixed: bytearray, is_blocked: bytearray) -> bool:
        if self.rules.by_suit and not self.rules.cells and is_blocked[card]:
            has_child = is_blocked[card - RANK] and not is_fixed[card - RANK]
            return rank_of(card) < KING and not is_fixed[card + RANK] and not has_child
        return self.may_all_go(card, is_blocked, 2)

    def may_all_go(self, card: int, is_blocked: bytearray, generations: int) -> bool:
        """Whether a card could go home, as could its children, and so on."""
        if is_blocked[card]:
            return False
        below = card - (card & SUIT) - RANK
        for child in range(below, below + 4 if generations and below else below):
            if self.rules.builds(child, card) and not self.may_all_go(child, is_blocked, generations - 1):
                return False
        return True

    def has_room(
        self,
        tops: bytearray,
        hosts: bytearray,
        guests: bytearray,
        start: int,
        places: int,
        cells: int,
        empty: int,
    ) -> bool:
        """Whether the guests of the kinds from `start` on all have a place. The first has `places` so far.

        A top card gives its children a place, and so does a host that has one on the table or a parent.
        """
        for index in range(start, len(self.order)):
            kind = self.order[index]
            wants_column = guests[kind] > places or (rank_of(kind) == KING and hosts[kind] > places)
            may_have_one = wants_column and empty > 0 and self.rules.fills(kind)
            if may_have_one and self.has_room(tops, hosts, guests, index, places + 1, cells, empty - 1):
                return True
            cells -= max(guests[kind] - places, 0)
            if cells < 0:
                return False
            places = tops[kind] + min(places, hosts[kind]) if rank_of(kind) > 1 else 0
        return True


class Layer:
    """Says which positions of a game are lost, and remembers. `above` is a layer that forgets more."""

    def __init__(self, game: Game, above: "Layer | None", counting: Counting | None, budget: Budget) -> None:
        self.game, self.above, self.counting, self.budget = game, above, counting, budget
        self.lost: set[int] = set()
        self.winnable: set[int] = set()

    def is_lost(self, position: Position) -> bool:
        if position.is_won() or position.number in self.winnable:
            return False
        if position.number in self.lost or self.is_ruled_out(position):
            return True
        plateau = {position.number}
        if self.is_closed(plateau, position):
            self.lost |= plateau
            return True
        self.winnable |= plateau
        return False

    def is_ruled_out(self, position: Position) -> bool:
        """Facts 5 and 6."""
        if self.above is not None:
            piles = [(pile.place, pile.cards) for pile in position.piles]
            return self.above.is_lost(self.above.game.position(piles))
        if self.counting is not None:
            return self.counting.is_lost([pile.fixed for pile in position.piles if pile.place == COLUMN])
        return False

    def is_closed(self, plateau: set[int], start: Position) -> bool:
        """Add all that moves other than exits lead to, and say whether every exit from those is lost.

        It stops at the first sign of a win. The plateau is then taken to be winnable, which no loss rests on.
        """
        waiting = deque([start])
        self.budget.enter()
        try:
            while waiting:
                position = waiting.popleft()
                self.budget.memory += BYTES_WAITING
                if position.is_won() or position.number in self.winnable:
                    return False
                moves = self.game.moves(position)
                if not self.are_exits_lost(position, moves):
                    return False
                for move in moves:
                    if not move.is_exit and (number := position.number_after(move)) not in plateau:
                        plateau.add(number)
                        self.put_off(waiting, position.after(move, number), move)
                        self.budget.enter()
                after = self.game.redealt(position) if self.game.rules.has_redeals else None
                if after is not None and after.number not in plateau and after.number not in self.lost:
                    plateau.add(after.number)
                    waiting.append(after)
                    self.budget.enter()
            return True
        finally:
            self.budget.memory += BYTES_WAITING * len(waiting)

    def put_off(self, waiting: deque[Position], position: Position, move: Move) -> None:
        """Where cards may be taken back a plateau is vast, so it first goes deep by the other moves."""
        if self.game.rules.takes_back and move.source.place != FOUNDATIONS:
            waiting.appendleft(position)
        else:
            waiting.append(position)

    def are_exits_lost(self, position: Position, moves: list[Move]) -> bool:
        exits = []
        for move in moves:
            if move.is_exit and (number := position.number_after(move)) not in self.lost:
                exits.append((move.cost, number, position.after(move, number)))
        if len(exits) > 1:
            exits.sort(key=itemgetter(0, 1))
        for _, _, after in exits:  # noqa: SIM110  (a generator would add to the depth of the recursion)
            if not self.is_lost(after):
                return False
        return True


class Claim(NamedTuple):
    """That a board is lost. `advice` has the pinned cards of each layer to search, from the coarsest on."""

    game: str
    rules: dict[str, Any]
    start: list[tuple[int, bytes]]  # each pile's place and cards
    advice: list[frozenset[int]]

    @property
    def is_simon(self) -> bool:
        return self.game == "simple_simon"

    def __str__(self) -> str:
        told = [name for name in RULES if name == "take_back" or self.rules[name] != LATER_RULES.get(name)]
        rules = ", ".join([f"{name} {self.rules[name]}" for name in told]).lower()
        lacks_redeals = self.game in ("cruel", "perseverance") and not self.rules["redeals"]
        return f"{self.game} ({rules})" + ", without redeals" * lacks_redeals


class Finding(NamedTuple):
    status: str  # "confirmed", "refuted", or the limit that was met: "seconds" or "memory"
    positions: int


def check(
    claim: Claim,
    max_seconds: float = DEFAULT_SECONDS,
    max_memory: int = DEFAULT_MEMORY,
    poll: Callable[[], object] | None = None,
) -> Finding:
    """A loss in any layer confirms a claim. Only a win in the last, which is the real game, refutes it."""
    budget, rules = Budget(max_seconds, max_memory, poll), Rules(claim.rules, claim.is_simon)
    may_count = claim.rules["decks"] == 1 and not any(map(claim.rules.get, SPECIAL_RULES))
    counting = Counting(rules, budget) if may_count and not claim.is_simon else None
    may_forget = not (
        rules.by_suit or rules.is_simon or rules.has_laps or rules.has_redeals or rules.builds_up
    )
    layer = None
    try:
        for pinned in [*(claim.advice if may_forget else []), ALL_CARDS]:
            layer = Layer(Game(rules, pinned, budget), layer, counting, budget)
            if layer.is_lost(layer.game.position(claim.start)):
                return Finding("confirmed", budget.entered)
    except LimitError as limit:
        return Finding(str(limit), budget.entered)
    except MemoryError:
        return Finding("memory", budget.entered)
    return Finding("refuted", budget.entered)


def read_claim(record: dict[str, Any]) -> Claim:
    """Raises ValueError unless the record has a game, rules and a whole board."""
    rules, board = record.get("rules"), record.get("board")
    if not (isinstance(record.get("game"), str) and isinstance(rules, dict) and isinstance(board, str)):
        raise ValueError("the record needs a `game`, its `rules` and a `board`")
    if record["game"] not in GAMES:
        raise ValueError(f"the game {record['game'][:40]!a} is unknown")
    rules = LATER_RULES | rules
    for name in [*RULES, *rules]:
        if repr(rules.get(name)) not in map(repr, RULES.get(name, ())):  # for True is no 1 here
            raise ValueError(f"the rule {name[:40]!a} is missing, unknown or out of range")
    for name in ("take_back", *SPECIAL_RULES):
        if rules[name] and record["game"] == "simple_simon":
            raise ValueError(f"Simple Simon has no rule {name}")
    if (rules["laps"] and rules["decks"] == 1) or (
        rules["up_or_down"] and rules["sequence_move"] != "limited"
    ):
        raise ValueError("laps need two decks, and building up or down has no unlimited runs")
    return Claim(record["game"], rules, read_board(board, rules), read_advice(record))


def read_board(text: str, rules: dict[str, Any]) -> list[tuple[int, bytes]]:
    form = r"Foundations:((?: [HCDS]-[0A2-9TJQK])+)\nFreecells:((?: -| CARD)*)\n((?::(?: CARD)*\n)+)"
    if not (parts := re.fullmatch(form.replace("CARD", "[A2-9TJQK][HCDS]"), text.rstrip() + "\n")):
        raise ValueError("the board is not in fcq's standard form")
    lines = [line.split()[1:] for line in parts[3].splitlines()]
    if len(lines) != rules["columns"] or len(parts[2].split()) > rules["cells"]:
        raise ValueError("the board has other columns or cells than its rules")
    bases = range(1, KING + 1) if rules["base_rank"] == "dealt" else [rules["base_rank"]]
    readings = [piles for base in bases if (piles := read_piles(parts[1], parts[2], lines, base, rules))]
    if len(readings) != 1:
        raise ValueError("the board lacks a card, a foundation or its base rank, or has one too many")
    return readings[0]


def read_piles(
    tops: str, held: str, lines: list[list[str]], base: int, rules: dict[str, Any]
) -> list[tuple[int, bytes]]:
    """No piles, unless with this base rank they make the pack."""
    ranks = RANKS[base - 1 :] + RANKS[: base - 1]
    cards = {name: RANK * (ranks.index(name[0]) + 1) + SUITS.index(name[1]) for name in CARDS}
    wanted = [RANK * (f"0{ranks}".index(pile[2]) + 1) + SUITS.index(pile[0]) for pile in tops.split()]
    cells = bytes([cards[word] for word in held.split() if word != "-"])
    columns = [bytes([cards[word] for word in line]) for line in lines]
    home = [card for next_card in wanted for card in range(RANK + next_card % RANK, next_card, RANK)]
    is_whole = sorted([*home, *cells, *b"".join(columns)]) == sorted([*ALL_CARDS] * rules["decks"])
    begun = [card & SUIT for card in wanted if 1 < rank_of(card) <= KING]
    is_in_turn = not rules["laps"] or len(begun) == len(set(begun))
    if (
        not is_whole
        or not is_in_turn
        or sorted([card & SUIT for card in wanted]) != sorted([0, 1, 2, 3] * rules["decks"])
    ):
        return []
    redeals = 1 if rules["redeals"] == "unlimited" else rules["redeals"]
    return [
        (FOUNDATIONS, bytes(sorted(wanted))),
        *[(REDEALS, bytes(redeals))] * (redeals > 0),
        *[(CELL, cells[cell : cell + 1]) for cell in range(rules["cells"])],
        *[(COLUMN + at * (redeals > 0), column) for at, column in enumerate(columns)],
    ]


def read_advice(record: dict[str, Any]) -> list[frozenset[int]]:
    """The proof's layers. Unless it ends in the real game, finer ones follow, in case it is mistaken."""
    try:
        layers = [frozenset([CARDS[name] for name in layer]) for layer in record["proof"]["layers"][:16]]
        if record["proof"]["search"] == "real":
            return layers
    except (KeyError, TypeError):
        layers = []
    layers = layers or [frozenset()]
    for rank in (11, 8, 5):
        if (finer := layers[-1] | {card for card in ALL_CARDS if rank_of(card) >= rank}) != layers[-1]:
            layers.append(finer)
    return layers


def read_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key is there twice")
    return dict(pairs)


def read_claims(lines: Iterable[str]) -> dict[int, Claim | None]:
    """By the number of its line, what each record claims, if that is a loss. Raises ValueError."""
    claims = {}
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                record = json.loads(line, object_pairs_hook=read_object)
                if not isinstance(record, dict) or "verdict" not in record:
                    raise ValueError("this is no record, for it has no `verdict`")
                if record["verdict"] not in ("solved", "unsolvable", "undecided", "failed"):
                    raise ValueError("the `verdict` is none of fcq's")
                claims[number] = read_claim(record) if record["verdict"] == "unsolvable" else None
        except (json.JSONDecodeError, RecursionError):
            raise ValueError(f"line {number}: this is no record, as `--format jsonl` prints them") from None
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
    if not claims:
        raise ValueError("there is no record")
    return claims


def size(text: str) -> int:
    if not (parts := re.fullmatch(r"(\d+(?:\.\d+)?) ?([KMGT])(iB|B|)", text, re.IGNORECASE)):
        raise ValueError(text)
    return int(float(parts[1]) * (1000 if len(parts[3]) == 1 else 1024) ** " KMGT".index(parts[2].upper()))


def main() -> int:
    import argparse

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", metavar="FILE", help="records; - is standard input")
    parser.add_argument("--max-seconds", type=float, default=DEFAULT_SECONDS, help="a board (default: 1200)")
    parser.add_argument("--max-memory", type=size, default=DEFAULT_MEMORY, help="a board (default: 2GiB)")
    asked = parser.parse_args()
    if not (asked.max_seconds > 0 and asked.max_memory > 0):
        parser.error("a limit must be above 0")
    try:
        with open(sys.stdin.fileno() if asked.file == "-" else asked.file, encoding="utf-8-sig") as file:
            claims = read_claims(file)
    except (OSError, ValueError) as error:
        parser.exit(2, f"Error: {error}\n")
    words = {"confirmed": "confirmed: the board is lost", "refuted": "REFUTED: the board can be won"}
    statuses = []
    for number, claim in claims.items():
        if claim:
            status, positions = check(claim, asked.max_seconds, asked.max_memory)
            statuses.append(status)
            outcome = words.get(status, f"stopped by --max-{status}")
            print(f"Line {number}: {outcome} ({positions:,} positions); the game is {claim}", flush=True)
    confirmed, refuted = statuses.count("confirmed"), statuses.count("refuted")
    stopped = len(statuses) - confirmed - refuted
    print(f"Losses: {confirmed:,} confirmed, {refuted:,} refuted, {stopped:,} stopped by a limit.")
    print(f"Wins and other records, left unchecked: {len(claims) - len(statuses):,}.")
    print("This judges the boards shown. It does not check that they are the deals named.")
    return 1 if refuted else 3 if stopped or not statuses else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
