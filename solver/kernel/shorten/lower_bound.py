"""Admissible lower bounds: the fewest moves that a win could still take, besides those to the foundations.

With one deck, a run that buries a lower card of a suit that it holds must move. Past those, the bound plays
the game exactly as if cells were endless: the only choice left is which suit to dig for next, and digging
costs a move for each run in the way that has not gone home. That breaks every cycle of cards that block each
other, the measure of Paul and Helmert (SoCS 2016), over all four suits at once. The endless game depends
only on the foundations and on which covers are in place, so its answers are remembered.

Taking a card back costs two moves. With endless cells it gains nothing, and with two decks it frees one
blocker at most, so the bounds hold under that rule too.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget
from cython.cimports.fcq.solver.kernel.core.cards import (
    ALL_CARDS,
    DECK_SIZE,
    HEARTS,
    KINGS,
    RANK_BITS,
    Bag,
    Cards,
    Word,
    bit,
    count,
    first,
    highest,
    lowest,
    next_up,
)
from cython.cimports.fcq.solver.kernel.core.hashing import scramble
from cython.cimports.fcq.solver.kernel.core.moves import NO_NODE, Node
from cython.cimports.fcq.solver.kernel.core.position import At, run_of, segment_of
from cython.cimports.fcq.solver.kernel.core.table import TranspositionTable
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.search.structs import RECENT_ANSWERS, Answer
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

BYTES_AN_ANSWER = cython.declare(uint64_t, 32)
MOST_ANSWERS_A_POSITION = cython.declare(uint64_t, 14**4)  # one for each state of the foundations


class LowerBound:
    homing: Cards  # the cards that each take a move to the foundations
    blockers: list[Cards]  # for each segment, the cards that would bury their own suit on it

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.homing = game, ALL_CARDS

    def prepare(self, most_bytes: uint64_t) -> cython.int:
        """Call this for each new board."""
        segment: cython.int
        for segment in range(1, self.game.segment_count):
            self.blockers[segment] = 0
            cards: Cards = self.game.segments[segment].cards
            while cards:
                self.blockers[segment] |= (HEARTS << (lowest(cards) + RANK_BITS)) & ALL_CARDS
                cards &= cards - 1
        return 0

    def release(self) -> None:
        """Call this after each board."""

    def moves_left(self, at: At) -> cython.int:
        return 0

    def gaining_cards(self, at: At) -> Cards:
        """The bound falls only by a move of one of these, with the cards on it, now or once it is dug out."""
        return ALL_CARDS


class TwoDeckBound(LowerBound):
    def moves_left(self, at: At) -> cython.int:
        """A card may use either pile of its suit, so it blocks only once its other copy has taken one."""
        moves: cython.int = 0
        column: cython.int
        for column in range(self.game.shape.columns):
            word: Word = at.columns[column]
            while word:
                moves += word & at.home.once & self.blockers[segment_of(word)] != 0
                word = self.game.segments[segment_of(word)].word
        return moves


class SimonBound(LowerBound):
    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.homing = game, KINGS

    def moves_left(self, at: At) -> cython.int:
        """Each card but the kings must come to lie on its own suit, and a move joins only one."""
        joins: cython.int = count(at.cells.once & ~KINGS) + count(at.cells.twice & ~KINGS)
        column: cython.int
        for column in range(self.game.shape.columns):
            word: Word = at.columns[column]
            while word:
                joins += count(run_of(word) & ~(run_of(word) >> RANK_BITS) & ~KINGS)
                word = self.game.segments[segment_of(word)].word
        return joins


class OneDeckBound(LowerBound):
    # For each segment, the covers in its column that could go home without moving: with its own, and without.
    covers: list[list[Cards]]
    debts: list[int]  # how many runs must move, from that segment down
    gaining: list[Cards]  # and the gaining cards there
    covers_over: list[Cards]  # for each card
    room: uint64_t
    recent: cython.pointer[Answer]  # a cache before the table: most steps change no cover or foundation

    def __init__(self, game: Game, budget: Budget) -> None:
        LowerBound.__init__(self, game, budget)
        self.table = TranspositionTable(budget)

    def prepare(self, most_bytes: uint64_t) -> cython.int:
        LowerBound.prepare(self, most_bytes)
        memset(self.covers_over, 0, DECK_SIZE * cython.sizeof(Cards))
        segment: cython.int
        for segment in range(1, self.game.segment_count):
            word: Word = self.game.segments[segment].word
            beneath: cython.int = segment_of(word)
            must_move: cython.int = word & self.blockers[beneath] != 0
            self.debts[segment] = self.debts[beneath] + must_move
            self.gaining[segment] = gaining_in(self, word)
            self.covers[segment][1] = self.covers[beneath][must_move]
            self.covers[segment][0] = self.covers[segment][1] | bit(self.game.segments[segment].cover)
            cards: Cards = self.game.segments[segment].cards
            while cards:
                self.covers_over[lowest(cards)] |= bit(self.game.segments[segment].cover)
                cards &= cards - 1
        memset(self.recent, 0, RECENT_ANSWERS * cython.sizeof(Answer))
        self.room = most_bytes // BYTES_AN_ANSWER
        return self.table.reset(2, self.room + MOST_ANSWERS_A_POSITION)

    def release(self) -> None:
        self.table.release()

    def moves_left(self, at: At) -> cython.int:
        moves: cython.int = 0
        covers: Cards = 0
        column: cython.int
        for column in range(self.game.shape.columns):
            segment: cython.int = segment_of(at.columns[column])
            must_move: cython.int = at.columns[column] & self.blockers[segment] != 0
            moves += self.debts[segment] + must_move
            covers |= self.covers[segment][must_move]
        home: Cards = at.home.twice
        answer: cython.pointer[Answer] = self.recent + scramble(scramble(covers) + home) % RECENT_ANSWERS
        if answer[0].covers != covers or answer[0].home != home:
            if self.table.size > self.room:
                self.table.reset(2, self.room + MOST_ANSWERS_A_POSITION)
            answer[0].moves = digs_left(self, covers, home)
            answer[0].covers, answer[0].home = covers, home
        return moves + answer[0].moves

    def gaining_cards(self, at: At) -> Cards:
        cards: Cards = 0
        column: cython.int
        for column in range(self.game.shape.columns):
            cards |= gaining_in(self, at.columns[column])
        return cards


@cython.cfunc
@cython.nogil
@cython.inline
def gaining_in(bound: OneDeckBound, column: Word) -> Cards:
    """The cards whose move uncovers a segment, or takes the last blocker off it.

    Any other move leaves its source's part of the bound as it was. At its target it may add a run that must
    move, which costs as much as digging for that cover could. Cards that go home cost nothing in either game.
    """
    segment: cython.int = segment_of(column)
    blockers: Cards = column & bound.blockers[segment]
    in_run: Cards = run_of(column) & -bit(highest((blockers or run_of(column)) | 1))
    return in_run | bound.gaining[segment] if segment else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def digs_left(bound: OneDeckBound, covers: Cards, home: Cards) -> cython.int:
    """The endless game's moves. A position is remembered as it comes, and again once free cards are home."""
    if not covers:
        return 0
    pair = cython.declare(Bag)
    pair.once, pair.twice = covers, home
    key: cython.pointer[Word] = cython.address(pair.once)
    hashed: Word = bound.table.locate(key)
    node: Node = bound.table.find(key, hashed)
    if node != NO_NODE:
        return bound.table.parents[node]

    moves: cython.int = DECK_SIZE
    ready: Cards = next_up(home)
    while ready and covers:
        card: Cards = first(ready)
        ready ^= card
        if not covers & bound.covers_over[lowest(card)]:
            home, covers = home | card, covers & ~card
            ready = next_up(home)
    if home != pair.twice:
        moves = digs_left(bound, covers, home)
    else:
        ready = next_up(home)
        while ready:
            card = first(ready)
            ready ^= card
            in_the_way: Cards = covers & bound.covers_over[lowest(card)]
            if count(in_the_way) < moves:
                moves = min(
                    moves, count(in_the_way) + digs_left(bound, covers & ~(in_the_way | card), home | card)
                )
    bound.table.store(key, hashed, moves)
    return moves
