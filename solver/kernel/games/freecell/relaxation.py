"""A relaxation: an easier game with far fewer positions. If it is lost, so is the real one.

Twins are cards that build alike: the red sevens, or all sevens when building by rank. A card is loose if it
is in a cell or a column's run, unless it is fixed: it still lies where no move could put it. In a relaxation,
loose twins that are not pinned may trade places at any time. So a position stands for a class: all those
that trades lead to. With every card pinned, it is the real game.

Why no real win is lost, so that a class with no line to a win holds only lost positions:

1. Steps. Twins build alike, so a step of one member of a class is a step of all, and leads to members of one
   class. Only the foundations tell twins apart: a card that is ready may lie wherever a twin of it does, so
   each such place gives one more step. All members have the same foundations, so each can take back the
   same cards, which are then loose.
2. Drops can be undone, in each member alike.
3. A safe card goes home at once only if it is not in doubt. Then it has the same place in every member, and
   `safe_moves.pxd` holds for each. If it may be its twin, sending it home is just a step among the others.

The measure is work, as `lifts.pxd` defines it; a class has the least of its members'. By 1, the step that
lowers that member's work is a step of the class, and by 2 and 3 what follows it adds none. So a class that
can be won has a step to one with less work, and such steps end in a win.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS, Bag, Cards, Word, add, bit, first
from cython.cimports.fcq.solver.kernel.core.cards import first_of_each_rank, lowest, rank_of, remove, twins
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, Move, Step, card_of, move_of, source_of
from cython.cimports.fcq.solver.kernel.core.position import CHECKS_POSITIONS, At, Position, Shape
from cython.cimports.fcq.solver.kernel.core.position import columns_with, fixed_in, freecell_shape, loose_run
from cython.cimports.fcq.solver.kernel.core.position import ready_cards, segment_of
from cython.cimports.fcq.solver.kernel.games.freecell.lifts import lifts_to_uncover
from cython.cimports.fcq.solver.kernel.games.freecell.parking import leave_out_idle
from cython.cimports.fcq.solver.kernel.games.freecell.steps import FreeCell
from cython.cimports.fcq.solver.kernel.games.freecell.structs import WINS, WITHIN, Successor, score_of_exit
from cython.cimports.fcq.solver.kernel.games.game import Keys
from cython.cimports.libc.string import memcpy

from fcq.solver.model.rules import Rules

TWIN_SHIFT = cython.declare(cython.int, 24)  # a move's last byte is one more than the twin to trade with


class Relaxation(FreeCell):
    pinned: Cards
    parks: bool  # whether `parking.pxd` holds

    def __init__(self, rules: Rules, pinned: int = 0) -> None:
        FreeCell.__init__(self, rules)
        self.has_doubts, self.pinned = True, pinned
        self.parks = not rules.cells and rules.empty_filled_by == "any" and not rules.take_back

    def in_doubt(self, at: At) -> Cards:
        loose: Cards = at.cells.once
        column: cython.int
        for column in range(self.shape.columns):
            loose |= loose_run(at.columns[column], self.shape.fillers)
        loose &= ~self.pinned
        return loose & twins(loose, self.shape.built_by)

    def fixed_cards(self, at: At) -> Cards:
        """With two decks this is no set, but it still changes whenever a run's base is freed."""
        fixed: Cards = 0
        column: cython.int
        for column in range(self.shape.columns):
            fixed += fixed_in(at.columns[column], self.shape.fillers, self.segments)
        return fixed

    def list_steps(self, at: At, steps: cython.pointer[Step]) -> cython.int:
        """They have no scores, which would cost more than they save: most of a layer's positions are dead."""
        end: cython.pointer[Step] = steps + FreeCell.list_unscored(self, at, steps)
        wanted: Cards = ready_cards(at, self.shape.decks) & ~self.pinned
        if not wanted & at.cells.once and not columns_with(at, wanted, self.shape.columns):
            return end - steps
        doubt: Cards = Relaxation.in_doubt(self, at)
        wanted &= doubt
        while wanted:
            card: cython.int = lowest(wanted)
            wanted &= wanted - 1
            others: Cards = twins(bit(card), self.shape.built_by) & doubt
            while others:
                end = list_as_twin(self, at, end, card, lowest(others))
                others &= others - 1
        return end - steps

    def play(self, at: At, move: Move) -> None:
        if move >> TWIN_SHIFT:
            card: cython.int = card_of(move)
            trade(at, card, lowest(places_of(self, at, card)), (move >> TWIN_SHIFT) - 1, source_of(move))
        FreeCell.play(self, at, move)


@cython.cfunc
@cython.nogil
@cython.inline
def places_of(game: Relaxation, at: At, card: cython.int) -> Word:
    """A bit for each column where a card is loose, and for the cells."""
    places: Word = columns_with(at, bit(card), game.shape.columns)
    others: Word = places if game.shape.decks == 2 else 0  # one deck's card is known to be loose
    while others:
        if not loose_run(at.columns[lowest(others)], game.shape.fillers) & bit(card):
            places ^= first(others)
        others &= others - 1
    return places | (at.cells.once >> card & 1) << CELL


@cython.cfunc
@cython.nogil
@cython.inline
def list_as_twin(
    game: Relaxation, at: At, end: cython.pointer[Step], card: cython.int, twin: cython.int
) -> cython.pointer[Step]:
    """The steps that send a card home from where its twin lies."""
    sources: Word = places_of(game, at, twin) & ~places_of(game, at, card)
    while sources:
        source: cython.int = lowest(sources)
        sources &= sources - 1
        end.move = move_of(card, source, HOME) | ((twin + 1) << TWIN_SHIFT)
        end += source == CELL or lifts_to_uncover(at.columns[source], rank_of(card)) <= at.free_cells
    return end


@cython.cfunc
@cython.nogil
@cython.inline
def trade(
    at: At, card: cython.int, place: cython.int, twin: cython.int, twins_place: cython.int
) -> cython.void:
    exchange(at, place, bit(card), bit(twin))
    exchange(at, twins_place, bit(twin), bit(card))
    # Only now, since a bag cannot hold the third copy that two decks would show in between.
    count_top(at, place)
    count_top(at, twins_place)


@cython.cfunc
@cython.nogil
@cython.inline
def exchange(at: At, place: cython.int, leaving: Cards, coming: Cards) -> cython.void:
    """Put one card in place of another. A column's top card is left uncounted."""
    if place == CELL:
        remove(cython.address(at.cells), leaving)
        add(cython.address(at.cells), coming)
        return
    remove(cython.address(at.tops), first(at.columns[place]))
    at.columns[place] ^= leaving | coming


@cython.cfunc
@cython.nogil
@cython.inline
def count_top(at: At, place: cython.int) -> cython.void:
    if place != CELL:
        add(cython.address(at.tops), first(at.columns[place]))


class PinnedKeys(Keys):
    """A relaxation as a layer sees it: keys, and the keys that each leads to.

    Two positions share a key only if trades of loose twins lead from one to the other. These trade the twins
    into a fixed order, and take that position's exact key.
    """

    steps: cython.pointer[Step]
    wanted: cython.pointer[Cards]  # for each column, the cards that it may trade and their twins

    def __init__(self, game: Relaxation, exact: Keys, pinned: Cards) -> None:
        self.game = self.relaxation = game
        self.exact, self.pinned, self.words = exact, pinned, exact.words

    def pack(self, at: At, key: cython.pointer[Word]) -> None:
        traded = cython.declare(Position)
        if self.pinned == ALL_CARDS:
            self.exact.pack(at, key)
            return
        if self.relaxation.has_freecell_shape:
            trade_into_order(self, at, cython.address(traded), freecell_shape())
        else:
            trade_into_order(self, at, cython.address(traded), self.game.shape)
        self.exact.pack(cython.address(traded), key)

    def unpack(self, key: cython.pointer[Word], at: At) -> None:
        self.exact.unpack(key, at)

    def list_successors(
        self, key: cython.pointer[Word], found: cython.pointer[Successor], keys: cython.pointer[Word]
    ) -> cython.int:
        """Write out and count the positions that a key's steps lead to, with their own keys."""
        parent = cython.declare(Position)
        child = cython.declare(Position)
        at: At = cython.address(child)
        self.exact.unpack(key, cython.address(parent))
        self.relaxation.pinned = self.pinned
        fixed: Cards = self.relaxation.fixed_cards(cython.address(parent))
        size: cython.int = Relaxation.list_steps(self.relaxation, cython.address(parent), self.steps)
        if self.relaxation.parks:
            ready: Cards = ready_cards(cython.address(parent), self.game.shape.decks)
            ready |= twins(ready & ~self.pinned, self.game.shape.built_by)
            size = leave_out_idle(cython.address(parent), self.game.shape, ready, self.steps, size)
        index: cython.int
        for index in range(size):
            memcpy(at, cython.address(parent), self.game.position_bytes)
            Relaxation.play(self.relaxation, at, self.steps[index].move)
            if CHECKS_POSITIONS:
                self.game.check(at)
            PinnedKeys.pack(self, at, keys + index * self.words)
            sent: Cards = (child.home.once ^ parent.home.once) | (child.home.twice ^ parent.home.twice)
            is_level: cython.bint = child.segments_left == parent.segments_left and (
                not sent or self.game.shape.takes_back
            )
            may_be_freed: cython.bint = not is_level or self.game.shape.fillers != ALL_CARDS
            found[index].fixed = self.relaxation.fixed_cards(at) if may_be_freed else fixed
            if is_level and found[index].fixed == fixed:
                found[index].score = WITHIN
            else:
                found[index].score = (
                    score_of_exit(at, found[index].fixed, fixed) if child.segments_left else WINS
                )
        return size

    def pack_traded(
        self, at: At, card: cython.int, twin: cython.int, key: cython.pointer[Word]
    ) -> cython.bint:
        """The key after two loose twins trade places, pinned or not. False if they share their place."""
        places: Word = places_of(self.relaxation, at, card)
        twins_places: Word = places_of(self.relaxation, at, twin) & ~places
        if twins_places:
            traded = cython.declare(Position)
            memcpy(cython.address(traded), at, self.game.position_bytes)
            trade(cython.address(traded), card, lowest(places), twin, lowest(twins_places))
            PinnedKeys.pack(self, cython.address(traded), key)
        return twins_places != 0


@cython.cfunc
@cython.nogil
@cython.inline
def trade_into_order(keys: PinnedKeys, at: At, traded: At, shape: Shape) -> cython.void:
    """Each column in turn takes the lowest suits that are left of its loose twins; the cells take the rest.

    Columns with a segment go first, in their places. The others follow in an order that no trade changes.
    """
    left = cython.declare(Bag)
    left.once, left.twice = at.cells.once & ~keys.pinned, at.cells.twice & ~keys.pinned
    wanted: cython.pointer[Cards] = keys.wanted
    on_table: Word = 0
    column: cython.int
    for column in range(shape.columns):
        word: Word = at.columns[column]
        cards: Cards = loose_run(word, shape.fillers) & ~keys.pinned
        add(cython.address(left), cards)
        traded.columns[column], wanted[column] = word ^ cards, cards | twins(cards, shape.built_by)
        on_table |= cython.cast(Word, (segment_of(word) == 0) & (cards != 0)) << column

    for column in range(shape.columns):
        cards = first_of_each_rank(wanted[column] & left.once) & ((on_table >> column & 1) - 1)
        remove(cython.address(left), cards)
        traded.columns[column] |= cards
    while on_table:
        column = lowest(on_table)
        others: Word = on_table & (on_table - 1)
        while others:
            other: cython.int = lowest(others)
            others &= others - 1
            if (traded.columns[other] | wanted[other]) < (traded.columns[column] | wanted[column]):
                column = other
        on_table ^= bit(column)
        cards = first_of_each_rank(wanted[column] & left.once)
        remove(cython.address(left), cards)
        traded.columns[column] |= cards
    traded.cells.once = (at.cells.once & keys.pinned) | left.once
    traded.cells.twice = (at.cells.twice & keys.pinned) | left.twice
    traded.home = at.home
