"""The fewest moves that a win could still take, not counting those to the foundations.

A run that buries a lower card of a suit that it holds must move. Past those, the bound plays the game
exactly as if cells were endless: the only choice left is which suit to dig for next, and digging costs
a move for each run in the way that has not gone home. That breaks every cycle of cards that block each
other, the measure of Paul and Helmert (SoCS 2016), over all four suits at once. The endless game
depends only on the foundations and on which lids are in place, so its answers are remembered.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.bits import bit, count, first, lowest, next_up, pile_of, run_of
from cython.cimports.fcq.solver.kernel.core.budget import Budget
from cython.cimports.fcq.solver.kernel.core.structs import (
    ALL_CARDS,
    DECK_SIZE,
    HEARTS,
    KINGS,
    NO_NODE,
    At,
    Bag,
    Cards,
    Node,
    Word,
)
from cython.cimports.fcq.solver.kernel.core.table import Table
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

BYTES_AN_ANSWER = cython.declare(uint64_t, 32)
MOST_ANSWERS_A_POSITION = cython.declare(uint64_t, 14**4)  # one for each state of the foundations


class Bound:
    blockers: list[Cards]  # for each pile, the cards that would bury their own suit on it
    lids: list[Cards]  # the lids under its top run that could go home without moving
    debts: list[int]  # and how many runs there must move
    lids_over: list[Cards]  # for each card
    room: uint64_t

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.table = game, Table(budget)

    def prepare(self, most_bytes: uint64_t) -> cython.int:
        """Call this for each new board."""
        memset(self.lids_over, 0, DECK_SIZE * cython.sizeof(Cards))
        pile: cython.int
        for pile in range(1, self.game.pile_count):
            word: Word = self.game.piles[pile].word
            beneath: cython.int = pile_of(word)
            must_move: cython.bint = word & self.blockers[beneath] != 0
            self.debts[pile] = self.debts[beneath] + must_move
            self.lids[pile] = self.lids[beneath]
            if beneath and not must_move:
                self.lids[pile] |= bit(self.game.piles[beneath].lid)
            self.blockers[pile] = 0
            cards: Cards = self.game.piles[pile].cards
            while cards:
                self.blockers[pile] |= HEARTS << lowest(cards) + 4 & ALL_CARDS
                self.lids_over[lowest(cards)] |= bit(self.game.piles[pile].lid)
                cards &= cards - 1
        self.room = most_bytes // BYTES_AN_ANSWER
        return self.table.reset(2, self.room + MOST_ANSWERS_A_POSITION)

    def moves_left(self, at: At) -> cython.int:
        if self.game.is_simon:
            return joins_left(self.game, at)
        if self.game.shape.decks == 2:
            return last_copies_blocking(self, at)
        moves: cython.int = 0
        lids: Cards = 0
        column: cython.int
        for column in range(self.game.shape.columns):
            pile: cython.int = pile_of(at.columns[column])
            must_move: cython.bint = at.columns[column] & self.blockers[pile] != 0
            moves += self.debts[pile] + must_move
            lids |= (
                self.lids[pile]
                | cython.cast(Cards, (pile != 0) & (not must_move)) << self.game.piles[pile].lid
            )
        if self.table.size > self.room:
            self.table.reset(2, self.room + MOST_ANSWERS_A_POSITION)
        return moves + digs_left(self, lids, at.home.twice)


@cython.cfunc
@cython.exceptval(-1)
def digs_left(bound: Bound, lids: Cards, home: Cards) -> cython.int:
    """The endless game's moves. A position is remembered as it comes, and again once free cards are home."""
    if not lids:
        return 0
    pair = cython.declare(Bag)
    pair.once, pair.twice = lids, home
    key: cython.pointer[Word] = cython.address(pair.once)
    hashed: Word = bound.table.locate(key)
    node: Node = bound.table.find(key, hashed)
    if node != NO_NODE:
        return bound.table.parents[node]

    moves: cython.int = DECK_SIZE
    ready: Cards = next_up(home)
    while ready and lids:
        card: Cards = first(ready)
        ready ^= card
        if not lids & bound.lids_over[lowest(card)]:
            home, lids = home | card, lids & ~card
            ready = next_up(home)
    if home != pair.twice:
        moves = digs_left(bound, lids, home)
    else:
        ready = next_up(home)
        while ready:
            card = first(ready)
            ready ^= card
            in_the_way: Cards = lids & bound.lids_over[lowest(card)]
            if count(in_the_way) < moves:
                moves = min(
                    moves, count(in_the_way) + digs_left(bound, lids & ~(in_the_way | card), home | card)
                )
    bound.table.store(key, hashed, moves)
    return moves


@cython.cfunc
def last_copies_blocking(bound: Bound, at: At) -> cython.int:
    """With two decks a card may use either pile of its suit, until its other copy has taken one."""
    moves: cython.int = 0
    column: cython.int
    for column in range(bound.game.shape.columns):
        word: Word = at.columns[column]
        while word:
            moves += word & at.home.once & bound.blockers[pile_of(word)] != 0
            word = bound.game.piles[pile_of(word)].word
    return moves


@cython.cfunc
def joins_left(game: Game, at: At) -> cython.int:
    """In Simple Simon each card but the kings must come to lie on its own suit, and a move joins only one."""
    joins: cython.int = count(at.cells.once & ~KINGS) + count(at.cells.twice & ~KINGS)
    column: cython.int
    for column in range(game.shape.columns):
        word: Word = at.columns[column]
        while word:
            joins += count(run_of(word) & ~(run_of(word) >> 4) & ~KINGS)
            word = game.piles[pile_of(word)].word
    return joins
