"""Lists and scores the steps of FreeCell and its relatives. `freecell_play` says why they are enough.

A step's score is the position's cost plus an estimate of the change, so no step is played to be scored.
Hasty weights, which only quick searches use, leave out steps that seldom help: landing inside a run,
splitting one that covers nothing or into an empty column, and using up room when another step is
obviously good.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.bits import (
    below_rank,
    bit,
    children,
    columns_with,
    first,
    freecell_shape,
    longest_run,
    lowest,
    move_of,
    parents,
    parents_of,
    pile_of,
    rank_of,
    top_cards,
)
from cython.cimports.fcq.solver.kernel.core.structs import (
    ALL_CARDS,
    CELL,
    HOME,
    KING,
    At,
    Cards,
    Choice,
    Lid,
    Listing,
    Shape,
    Word,
)
from cython.cimports.fcq.solver.kernel.games.freecell.evaluation import FreeCellSurvey
from cython.cimports.fcq.solver.kernel.games.freecell.weights import FreeCellWeights


class FreeCell(FreeCellSurvey):
    def list_choices(self, at: At, choices: cython.pointer[Choice]) -> cython.int:
        if not self.is_freecell:
            return list_steps(self, self.weights, at, choices, self.shape, self.is_hasty)
        if self.is_hasty:
            return list_steps(self, self.weights, at, choices, freecell_shape(), True)
        return list_steps(self, self.weights, at, choices, freecell_shape(), False)


@cython.cfunc
@cython.inline
def list_steps(
    game: FreeCell,
    w: FreeCellWeights,
    at: At,
    choices: cython.pointer[Choice],
    shape: Shape,
    is_hasty: cython.bint,
) -> cython.int:
    listing = cython.declare(Listing)
    steps: cython.pointer[Listing] = cython.address(listing)
    listing.at, listing.shape, listing.end, listing.cost = at, shape, choices, game.survey(at)
    listing.free, listing.empty = at.free_cells, at.empty_columns
    obvious: cython.int = w.obvious + w.room[game.phase][listing.free][listing.empty]
    listing.best = obvious
    listing.landing, listing.leading = at.tops.once, game.heads
    within_reach: Cards = game.in_runs  # what lifts can uncover, and perhaps more
    movable: Cards = (
        game.heads | game.over_piles | game.in_runs & children(game.in_runs & game.ready, shape.built_by)
    )
    column: cython.int
    if not is_hasty:
        within_reach = movable = 0
        for column in range(shape.columns):
            within_reach |= top_cards(at.columns[column], listing.free + 1)
            movable |= top_cards(at.columns[column], longest_run(shape, listing.free, listing.empty))
        listing.landing, listing.leading = within_reach, ALL_CARDS

    cards: Cards = (movable | at.cells.once) & children(listing.landing, shape.built_by)
    while cards:
        list_to_parents(game, w, steps, lowest(cards))
        cards &= cards - 1
    cards = (within_reach | at.cells.once) & game.ready
    while cards:
        list_to_home(game, w, steps, lowest(cards))
        cards &= cards - 1
    if is_hasty and listing.best < obvious:
        return listing.end - choices
    if listing.free:
        list_to_cells(game, w, steps)
    if listing.empty:
        list_to_column(game, w, steps)
    return listing.end - choices


@cython.cfunc
@cython.inline
def size_from(word: Word, card: cython.int) -> cython.int:
    """A card of a column's run and those on it."""
    return rank_of(card) - rank_of(lowest(word)) + 1


@cython.cfunc
@cython.inline
def offer(
    steps: cython.pointer[Listing],
    card: cython.int,
    source: cython.int,
    target: cython.int,
    score: cython.int,
) -> cython.void:
    steps[0].end[0].move, steps[0].end[0].score = move_of(card, source, target), steps[0].cost + score
    steps[0].end += 1
    steps[0].best = min(steps[0].best, score)


@cython.cfunc
@cython.inline
def list_to_cells(game: FreeCell, w: FreeCellWeights, steps: cython.pointer[Listing]) -> cython.void:
    """Only whole runs: lifting part of one is left to the step that needs it."""
    at: At = steps[0].at
    near_home: Cards = game.ready | game.ready << 4
    wanted: Cards = parents(game.bases, steps[0].shape.built_by)
    column: cython.int
    # With a column empty already, a hasty search does not spend cells on emptying another.
    spared: Word = ALL_CARDS if game.is_hasty and steps[0].empty else 0
    sources: Word = 0
    for column in range(steps[0].shape.columns):
        fits: cython.bint = (at.columns[column] > spared) & (game.runs[column].size <= steps[0].free)
        sources |= cython.cast(Word, fits) << column
    while sources:
        column = lowest(sources)
        sources &= sources - 1
        card: cython.int = game.runs[column].head
        size: cython.int = game.runs[column].size
        score: cython.int = (
            w.to_cells
            + cost_of_clearing(game, w, at, column)
            + w.room[game.phase][steps[0].free - size][steps[0].empty + (pile_of(at.columns[column]) == 0)]
            + size * rank_of(card) * w.cell_rank
            + (near_home >> card & 1) * w.cell_near_home
            + (game.fitting >> card & 1) * w.cell_has_parent
            + (game.fitting_soon >> card & 1) * w.cell_parent_soon
            + (wanted >> card & 1) * w.cell_wanted
        )
        offer(steps, card, column, CELL, score)


@cython.cfunc
@cython.inline
def list_to_column(game: FreeCell, w: FreeCellWeights, steps: cython.pointer[Listing]) -> cython.void:
    """One empty column is as good as another, and as the one that a whole column would leave."""
    at: At = steps[0].at
    shape: Shape = steps[0].shape
    target: cython.int = 0
    while at.columns[target]:
        target += 1
    longest: cython.int = longest_run(shape, steps[0].free, steps[0].empty - 1)
    source: cython.int
    for source in range(shape.columns):
        word: Word = at.columns[source]
        cards: Cards = top_cards(word, longest) & shape.fillers & steps[0].leading
        cards &= ~(cython.cast(Cards, pile_of(word) == 0) << game.runs[source].head)
        while cards:
            card: cython.int = lowest(cards)
            cards &= cards - 1
            score: cython.int = (
                cost_of_leaving(game, w, at, source, card)
                + cost_of_column(game, w, steps, card, size_from(word, card))
                + w.room[game.phase][steps[0].free][steps[0].empty - 1]
            )
            offer(steps, card, source, target, score)
    cards = at.cells.once & shape.fillers
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        score = cost_of_leaving_cell(w, card) + cost_of_column(game, w, steps, card, 1)
        offer(steps, card, CELL, target, score + w.room[game.phase][steps[0].free + 1][steps[0].empty - 1])


@cython.cfunc
@cython.inline
def list_to_parents(
    game: FreeCell, w: FreeCellWeights, steps: cython.pointer[Listing], card: cython.int
) -> cython.void:
    """Offer a card, from wherever it lies, to each parent, after lifting what lies on that."""
    at: At = steps[0].at
    shape: Shape = steps[0].shape
    sources: Word = columns_with(at, bit(card), shape.columns) | (at.cells.once >> card & 1) << CELL
    hosts: Word = columns_with(at, parents_of(card, shape.built_by) & steps[0].landing, shape.columns)
    while sources:
        source: cython.int = lowest(sources)
        sources &= sources - 1
        size: cython.int = 1
        free: cython.int = steps[0].free
        empty: cython.int = steps[0].empty
        if source == CELL:
            left: cython.int = cost_of_leaving_cell(w, card)
            free += 1
        else:
            size, left = size_from(at.columns[source], card), cost_of_leaving(game, w, at, source, card)
            empty += at.columns[source] < bit(card + 1)
        targets: Word = hosts & ~bit(source)
        while targets:
            target: cython.int = lowest(targets)
            targets &= targets - 1
            word: Word = at.columns[target]
            lifts: cython.int = size_from(word, card)
            if lifts <= steps[0].free and size <= longest_run(shape, steps[0].free - lifts, steps[0].empty):
                score: cython.int = (
                    w.to_parent
                    + (size - lifts) * game.runs[target].burden
                    + lifts * (w.lifts + rank_of(card) * w.cell_rank)
                    + (word & game.ready != 0) * w.covers_next
                    + (word & game.bases & game.fitting != 0) * w.covers_mobile
                )
                offer(steps, card, source, target, left + score + w.room[game.phase][free - lifts][empty])


@cython.cfunc
@cython.inline
def list_to_home(
    game: FreeCell, w: FreeCellWeights, steps: cython.pointer[Listing], card: cython.int
) -> cython.void:
    at: At = steps[0].at
    score: cython.int = (
        w.to_home
        + (rank_of(card) - game.lagging_rank) * w.home_ahead
        + (bit(card + 4) & (at.tops.once | at.cells.once) != 0) * w.home_frees
    )
    sources: Word = columns_with(at, bit(card), steps[0].shape.columns)
    while sources:
        source: cython.int = lowest(sources)
        sources &= sources - 1
        free: cython.int = steps[0].free + 1 - size_from(at.columns[source], card)
        if free >= 0:
            room: cython.int = w.room[game.phase][free][steps[0].empty + (at.columns[source] < bit(card + 1))]
            offer(steps, card, source, HOME, score + cost_of_leaving(game, w, at, source, card) + room)
    if at.cells.once & bit(card):
        room = w.room[game.phase][steps[0].free + 1][steps[0].empty]
        offer(steps, card, CELL, HOME, score + cost_of_leaving_cell(w, card) + room)


@cython.cfunc
@cython.inline
def cost_of_clearing(game: FreeCell, w: FreeCellWeights, at: At, column: cython.int) -> cython.int:
    """What changes when a column's whole run leaves."""
    lid: cython.pointer[Lid] = game.lids + pile_of(at.columns[column])
    return (
        game.runs[column].clearing
        - game.runs[column].size * game.runs[column].burden
        + (lid[0].top & game.safe != 0) * w.frees_safe
        + (lid[0].top & game.ready != 0) * w.frees_next
        + (lid[0].second & game.ready != 0) * w.nears_next
        + (lid[0].head & game.fitting != 0) * w.frees_mobile
        + (lid[0].takes & at.cells.once != 0) * w.frees_for_cell
        + (lid[0].takes & game.bases != 0) * w.frees_for_run
    )


@cython.cfunc
@cython.inline
def cost_of_leaving(
    game: FreeCell, w: FreeCellWeights, at: At, column: cython.int, card: cython.int
) -> cython.int:
    if card == game.runs[column].head:
        return cost_of_clearing(game, w, at, column)
    word: Word = at.columns[column]
    return (
        w.splits
        - size_from(word, card) * game.runs[column].burden
        + (first(word & ~below_rank(rank_of(card) + 1)) & game.ready != 0) * w.splits_for_home
    )


@cython.cfunc
@cython.inline
def cost_of_leaving_cell(w: FreeCellWeights, card: cython.int) -> cython.int:
    return w.from_cell - rank_of(card) * w.cell_rank


@cython.cfunc
@cython.inline
def cost_of_column(
    game: FreeCell, w: FreeCellWeights, steps: cython.pointer[Listing], card: cython.int, size: cython.int
) -> cython.int:
    waiting: Cards = game.bases | steps[0].at.cells.once
    return (
        w.to_column
        + w.column
        + (KING - rank_of(card)) * w.column_rank
        + size * w.column_card
        + (parents(waiting, steps[0].shape.built_by) >> card & 1) * w.column_takes
    )
