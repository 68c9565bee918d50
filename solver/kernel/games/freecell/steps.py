"""Lists the steps of FreeCell and its relatives. If a position can be won, one of them wins.

Every legal move is here, with the lifts that it needs (`lifts.pxd`), but for those that differ from another
only by the order of columns or cells. `scoring.pxd` gives each its score.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS, Cards, Word, bit, children, count, highest
from cython.cimports.fcq.solver.kernel.core.cards import lowest, parents, parents_of, rank_of
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, Move, Step, move_of
from cython.cimports.fcq.solver.kernel.core.position import At, Shape, columns_with, freecell_shape
from cython.cimports.fcq.solver.kernel.core.position import longest_run, ready_cards, run_of, segment_of
from cython.cimports.fcq.solver.kernel.core.position import size_from, top_cards
from cython.cimports.fcq.solver.kernel.games.freecell.evaluation import EvaluatedFreeCell, FreeCellWeights
from cython.cimports.fcq.solver.kernel.games.freecell.lifts import lifts_to_uncover, within_lifts
from cython.cimports.fcq.solver.kernel.games.freecell.outlines import FIXED, outlined
from cython.cimports.fcq.solver.kernel.games.freecell.safe_moves import returning_cards
from cython.cimports.fcq.solver.kernel.games.freecell.scoring import cost_at_home, cost_in_cells
from cython.cimports.fcq.solver.kernel.games.freecell.scoring import cost_in_column, cost_of_clearing
from cython.cimports.fcq.solver.kernel.games.freecell.scoring import cost_of_leaving, cost_of_leaving_cell
from cython.cimports.fcq.solver.kernel.games.freecell.scoring import cost_of_room, cost_on_parent
from cython.cimports.fcq.solver.kernel.games.freecell.structs import Listing

TAKING_BACK = cython.declare(cython.int, 1000)  # a cost, so that such steps are tried late


class FreeCell(EvaluatedFreeCell):
    def list_steps(self, at: At, steps: cython.pointer[Step]) -> cython.int:
        if self.has_freecell_shape:
            return list_all(self, self.weights, at, steps, freecell_shape(), True)
        return list_all(self, self.weights, at, steps, self.shape, True)

    def list_unscored(self, at: At, steps: cython.pointer[Step]) -> cython.int:
        """The same steps, in a third of the time."""
        if self.has_freecell_shape:
            return list_all(self, self.weights, at, steps, freecell_shape(), False)
        return list_all(self, self.weights, at, steps, self.shape, False)

    def list_outlined(self, at: At, steps: cython.pointer[Step]) -> cython.int:
        """Those from an outline (`outlines.pxd`), but for the steps to and from the foundations."""
        if self.has_freecell_shape:
            return list_all(self, self.weights, at, steps, outlined(freecell_shape()), False)
        return list_all(self, self.weights, at, steps, outlined(self.shape), False)


@cython.cfunc
@cython.nogil
@cython.inline
def list_all(
    game: FreeCell,
    w: FreeCellWeights,
    at: At,
    steps: cython.pointer[Step],
    shape: Shape,
    is_scored: cython.bint,
) -> cython.int:
    storage = cython.declare(Listing)
    listing: cython.pointer[Listing] = cython.address(storage)
    storage.at, storage.shape, storage.end, storage.is_scored = at, shape, steps, is_scored
    storage.cost = game.evaluate(at) if is_scored else 0
    storage.free, storage.empty = at.free_cells, at.empty_columns
    longest: cython.int = longest_run(shape, storage.free, storage.empty)
    storage.within_reach = 0
    movable: Cards = at.cells.once
    column: cython.int
    for column in range(shape.columns):
        storage.within_reach |= within_lifts(at.columns[column], storage.free)
        movable |= top_cards(at.columns[column], longest)

    cards: Cards = movable & children(storage.within_reach, shape.built_by)
    while cards:
        list_to_parents(game, w, listing, lowest(cards))
        cards &= cards - 1
    cards = 0 if shape.is_outlined else (storage.within_reach | at.cells.once) & ready_cards(at, shape.decks)
    while cards:
        list_to_home(game, w, listing, lowest(cards))
        cards &= cards - 1
    if storage.free:
        list_to_cells(game, w, listing)
    if storage.empty:
        list_to_column(game, w, listing)
    cards = returning_cards(at, shape)
    while cards:
        list_taken_back(listing, lowest(cards))
        cards &= cards - 1
    return storage.end - steps


@cython.cfunc
@cython.nogil
@cython.inline
def offer(listing: cython.pointer[Listing], move: Move, change: cython.int) -> cython.void:
    """Unless the listing is scored, the compiler drops all that went into `change`."""
    listing.end.move, listing.end.score = move, listing.cost + change if listing.is_scored else 0
    listing.end += 1


@cython.cfunc
@cython.nogil
@cython.inline
def list_to_parents(
    game: FreeCell, w: FreeCellWeights, listing: cython.pointer[Listing], card: cython.int
) -> cython.void:
    """Offer a card, from wherever it lies, to each parent, after lifting what lies on that."""
    at: At = listing.at
    shape: Shape = listing.shape
    sources: Word = columns_with(at, bit(card), shape.columns) | ((at.cells.once >> card & 1) << CELL)
    hosts: Word = columns_with(at, parents_of(card, shape.built_by) & listing.within_reach, shape.columns)
    while sources:
        source: cython.int = lowest(sources)
        sources &= sources - 1
        size: cython.int = 1
        free: cython.int = listing.free
        empty: cython.int = listing.empty
        if source == CELL:
            leaving: cython.int = cost_of_leaving_cell(w, card)
            free += 1
        else:
            size, leaving = size_from(at.columns[source], card), cost_of_leaving(game, w, at, source, card)
            empty += at.columns[source] < bit(card + 1)
        targets: Word = hosts & ~bit(source)
        while targets:
            target: cython.int = lowest(targets)
            targets &= targets - 1
            lifts: cython.int = lifts_to_uncover(at.columns[target], rank_of(card) + 1)
            if lifts <= listing.free and size <= longest_run(shape, listing.free - lifts, listing.empty):
                change: cython.int = leaving + cost_on_parent(game, w, at, target, card, size, lifts)
                offer(
                    listing,
                    move_of(card, source, target),
                    change + cost_of_room(game, w, free - lifts, empty),
                )


@cython.cfunc
@cython.nogil
@cython.inline
def list_to_home(
    game: FreeCell, w: FreeCellWeights, listing: cython.pointer[Listing], card: cython.int
) -> cython.void:
    at: At = listing.at
    arriving: cython.int = cost_at_home(game, w, at, card)
    sources: Word = columns_with(at, bit(card), listing.shape.columns)
    while sources:
        source: cython.int = lowest(sources)
        sources &= sources - 1
        free: cython.int = listing.free - lifts_to_uncover(at.columns[source], rank_of(card))
        if free >= 0:
            room: cython.int = cost_of_room(
                game, w, free, listing.empty + (at.columns[source] < bit(card + 1))
            )
            offer(
                listing,
                move_of(card, source, HOME),
                arriving + cost_of_leaving(game, w, at, source, card) + room,
            )
    if at.cells.once & bit(card):
        room = cost_of_room(game, w, listing.free + 1, listing.empty)
        offer(listing, move_of(card, CELL, HOME), arriving + cost_of_leaving_cell(w, card) + room)


@cython.cfunc
@cython.nogil
@cython.inline
def list_to_cells(game: FreeCell, w: FreeCellWeights, listing: cython.pointer[Listing]) -> cython.void:
    """Only whole runs: lifting part of one is left to the step that needs it."""
    at: At = listing.at
    wanted: Cards = parents(game.bases, listing.shape.built_by)
    column: cython.int
    sources: Word = 0
    for column in range(listing.shape.columns):
        fits: cython.bint = 0 < count(run_of(at.columns[column])) <= listing.free
        sources |= cython.cast(Word, fits) << column
    while sources:
        column = lowest(sources)
        sources &= sources - 1
        card: cython.int = highest(run_of(at.columns[column]))
        size: cython.int = count(run_of(at.columns[column]))
        empty: cython.int = listing.empty + (segment_of(at.columns[column]) == 0)
        change: cython.int = cost_of_clearing(game, w, at, column) + cost_in_cells(
            game, w, card, size, wanted
        )
        offer(
            listing, move_of(card, column, CELL), change + cost_of_room(game, w, listing.free - size, empty)
        )


@cython.cfunc
@cython.nogil
@cython.inline
def list_to_column(game: FreeCell, w: FreeCellWeights, listing: cython.pointer[Listing]) -> cython.void:
    """One empty column is as good as another, and as the one that a whole column would leave."""
    at: At = listing.at
    shape: Shape = listing.shape
    free: cython.int = listing.free
    empty: cython.int = listing.empty - 1
    target: cython.int = lowest(~columns_with(at, ALL_CARDS, shape.columns))
    longest: cython.int = longest_run(shape, free, empty)
    source: cython.int
    for source in range(shape.columns):
        word: Word = at.columns[source]
        is_on_table: cython.bint = segment_of(word) < (FIXED if shape.is_outlined else 1)
        whole_column: Cards = cython.cast(Cards, is_on_table) << highest(run_of(word) | 1)
        cards: Cards = top_cards(word, longest) & shape.fillers & ~whole_column
        while cards:
            card: cython.int = lowest(cards)
            cards &= cards - 1
            change: cython.int = cost_of_leaving(game, w, at, source, card)
            change += cost_in_column(game, w, listing, card, size_from(word, card))
            offer(listing, move_of(card, source, target), change + cost_of_room(game, w, free, empty))
    cards = at.cells.once & shape.fillers
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        change = cost_of_leaving_cell(w, card) + cost_in_column(game, w, listing, card, 1)
        offer(listing, move_of(card, CELL, target), change + cost_of_room(game, w, free + 1, empty))


@cython.cfunc
@cython.nogil
@cython.inline
def list_taken_back(listing: cython.pointer[Listing], card: cython.int) -> cython.void:
    at: At = listing.at
    shape: Shape = listing.shape
    hosts: Cards = parents_of(card, shape.built_by)
    wants_column: cython.bint = shape.fillers & bit(card) != 0
    target: cython.int
    for target in range(shape.columns):
        word: Word = at.columns[target]
        if within_lifts(word, listing.free) & hosts or (wants_column and not word):
            offer(listing, move_of(card, HOME, target), TAKING_BACK)
            wants_column &= word != 0
    if listing.free:
        offer(listing, move_of(card, HOME, CELL), TAKING_BACK)
