"""Lists and scores the steps of FreeCell and its relatives. `freecell_play` says why they are enough.

A step's score is the position's cost plus an estimate of the change, so no step is played to be scored.
"""

import cython
from cython.cimports.fcq.solver.kernel.bits import (
    below_rank,
    bit,
    children,
    count,
    first,
    highest,
    lowest,
    move_of,
    next_up,
    parents,
    pile_of,
    rank_of,
    run_of,
    run_size,
)
from cython.cimports.fcq.solver.kernel.freecell_play import FreeCellPlay, safe_cards
from cython.cimports.fcq.solver.kernel.freecell_weights import FreeCellWeights
from cython.cimports.fcq.solver.kernel.structs import (
    ALL_CARDS,
    CELL,
    DECK_SIZE,
    HEARTS,
    HOME,
    KING,
    At,
    Cards,
    Choice,
    Word,
)
from cython.cimports.libc.string import memset


class FreeCell(FreeCellPlay):
    weights: FreeCellWeights
    lid_cost: list[int]  # of a column whose run lies on this pile, less the run's cards
    card_cost: list[int]  # of each of those cards
    uncovered_cost: list[int]  # of the column once that run has gone
    buried_in: list[list[int]]  # for each copy of a card, its pile or 0
    buried_at: list[list[int]]  # and its height there
    sizes: list[int]  # of each column's run
    burden: list[int]  # the cost of one more card on it
    landings: list[Cards]  # its cards that lifts can uncover
    landing: Cards  # those of all columns
    ready: Cards  # the cards that the foundations take next
    safe: Cards
    bases: Cards  # of the runs that lie on piles
    fitting: Cards  # the cards that fit on some top card
    lagging_rank: int
    empty_column: int
    end: cython.pointer[Choice]

    def use_weights(self, weights: object) -> cython.int:
        w: FreeCellWeights = cython.cast(FreeCellWeights, weights, typecheck=True)
        self.weights, self.step_cost = w, w.step
        self.lid_cost[0], self.card_cost[0], self.uncovered_cost[0] = w.column, w.column_card, 0
        memset(self.buried_in, 0, 2 * DECK_SIZE * cython.sizeof(cython.int))
        pile: cython.int
        for pile in range(1, self.pile_count):
            weigh_pile(self, w, pile)
        return 0

    def list_choices(self, at: At, choices: cython.pointer[Choice]) -> cython.int:
        w: FreeCellWeights = self.weights
        cost: cython.int = survey(self, w, at)
        self.end = choices
        column: cython.int
        for column in range(self.column_count):
            if at.columns[column]:
                list_from_column(self, w, at, column, cost)
        list_from_cells(self, w, at, cost)
        return self.end - choices


@cython.cfunc
@cython.inline
def weigh_pile(game: FreeCell, w: FreeCellWeights, pile: cython.int) -> cython.void:
    word: Word = game.piles[pile].word
    buried: Cards = game.piles[pile].cards
    lid: cython.int = game.piles[pile].lid
    height: cython.int = game.piles[pile].height
    low: cython.int = rank_of(lowest(buried))
    gap: cython.int = rank_of(lid) - low
    run: Cards = run_of(word)
    beneath: cython.int = pile_of(word)

    game.uncovered_cost[pile] = (
        game.lid_cost[beneath]
        + run_size(run) * game.card_cost[beneath]
        + (beneath == 0) * (KING - rank_of(highest(run))) * w.column_rank
    )
    game.lid_cost[pile] = (
        game.uncovered_cost[pile]
        + w.pile
        + rank_of(lid) * w.pile_rank
        + (gap > 0) * (w.blocks + gap * w.blocks_by)
        + (buried & HEARTS << (lid & 3) & bit(lid) - 1 != 0) * w.blocks_suit
        + (buried & parents(bit(lid), game.built_by) != 0) * w.buries_parent
        + (low < 2) * w.low_beneath
    )
    game.card_cost[pile] = (
        w.card + ((KING - low) * w.card_over_low + height * w.card_over_many >> 2) + (gap > 0) * w.card_blocks
    )
    while run:
        card: cython.int = lowest(run)
        copy: cython.int = game.buried_in[0][card] != 0
        game.buried_in[copy][card], game.buried_at[copy][card] = pile, height
        height -= 1
        run &= run - 1


@cython.cfunc
@cython.inline
def survey(game: FreeCell, w: FreeCellWeights, at: At) -> cython.int:
    """Note what all the steps from a position need to know, and give its cost, less that of its room."""
    cost: cython.int = 0
    bases: Cards = 0
    landing: Cards = 0
    column: cython.int
    for column in range(game.column_count):
        word: Word = at.columns[column]
        if not word:
            game.empty_column, game.landings[column] = column, 0
            game.sizes[column] = game.burden[column] = 0
            continue
        pile: cython.int = pile_of(word)
        base: cython.int = highest(run_of(word))
        top_rank: cython.int = rank_of(lowest(word))
        size: cython.int = rank_of(base) - top_rank + 1
        game.sizes[column], game.burden[column] = size, game.card_cost[pile]
        game.landings[column] = word & below_rank(top_rank + at.free_cells + 1)
        landing |= game.landings[column]
        bases |= bit(base) * (pile != 0)
        cost += game.lid_cost[pile] + size * game.card_cost[pile]
        cost += (pile == 0) * (KING - rank_of(base)) * w.column_rank
    game.bases, game.landing = bases, landing
    game.fitting = children(at.tops.once, game.built_by)
    game.ready = next_up(at.home.once) | next_up(at.home.twice)
    game.safe = safe_cards(at, game.built_by)
    game.lagging_rank = rank_of(lowest(game.ready))

    cards: Cards = at.cells.once
    while cards:
        cost += rank_of(lowest(cards)) * w.cell_rank
        cards &= cards - 1
    return (
        cost
        + weigh_buried(game, w, at)
        + count(bases & game.fitting) * w.mobile
        + (game.ready & (landing | at.cells.once) != 0) * w.ready
        + (rank_of(highest(game.ready)) - game.lagging_rank) * w.uneven
    )


@cython.cfunc
@cython.inline
def weigh_buried(game: FreeCell, w: FreeCellWeights, at: At) -> cython.int:
    """The cost of the cards that lie over those wanted next, which also burdens their columns."""
    cost: cython.int = 0
    copy: cython.int
    wanted: Cards = game.ready
    while wanted:
        card: cython.int = lowest(wanted)
        wanted &= wanted - 1
        ahead: cython.int = rank_of(card) - game.lagging_rank
        weight: cython.int = w.over_next + min(ahead, 4) * w.over_next_ahead + (ahead == 0) * w.over_last
        for copy in range(game.decks):
            pile: cython.int = game.buried_in[copy][card]
            column: cython.int = game.piles[pile].column
            top_pile: cython.int = pile_of(at.columns[column])
            share: cython.int = ((pile != 0) & (top_pile >= pile)) * weight
            cost += share * (game.piles[top_pile].height + game.sizes[column] - game.buried_at[copy][card])
            game.burden[column] += share
    return cost


@cython.cfunc
@cython.inline
def offer(
    game: FreeCell, card: cython.int, source: cython.int, target: cython.int, score: cython.int
) -> cython.void:
    game.end[0].move, game.end[0].score = move_of(card, source, target), score
    game.end += 1


@cython.cfunc
@cython.inline
def longest_run(game: FreeCell, free_cells: cython.int, empty_columns: cython.int) -> cython.int:
    if game.unlimited:
        return KING + 1
    return (free_cells + 1) << (empty_columns if game.fillers == ALL_CARDS else 0)


@cython.cfunc
@cython.inline
def cost_of_clearing(
    game: FreeCell, w: FreeCellWeights, at: At, column: cython.int, base: cython.int
) -> cython.int:
    """What changes when a column's whole run leaves, besides the burden of its cards."""
    pile: cython.int = pile_of(at.columns[column])
    if not pile:
        return -w.column - (KING - rank_of(base)) * w.column_rank
    freed: Cards = run_of(game.piles[pile].word)
    top: Cards = first(freed)
    taken: Cards = children(top, game.built_by)
    return (
        game.uncovered_cost[pile]
        - game.lid_cost[pile]
        + (top & game.safe != 0) * w.frees_safe
        + (top & game.ready != 0) * w.frees_next
        + (bit(highest(freed)) & game.fitting != 0) * w.frees_mobile
        + (taken & at.cells.once != 0) * w.frees_for_cell
        + (taken & game.bases != 0) * w.frees_for_run
        + (game.piles[pile].height == 1) * w.frees_short
    )


@cython.cfunc
@cython.inline
def list_from_column(
    game: FreeCell, w: FreeCellWeights, at: At, source: cython.int, cost: cython.int
) -> cython.void:
    word: Word = at.columns[source]
    base: cython.int = highest(run_of(word))
    top_rank: cython.int = rank_of(lowest(word))
    liftable: Cards = game.landings[source]
    movable: Cards = word & below_rank(top_rank + longest_run(game, at.free_cells, at.empty_columns))
    to_parent: Cards = movable & children(
        game.landing & ~liftable | game.landing * (game.decks - 1), game.built_by
    )
    to_home: Cards = liftable & game.ready
    to_cells: Cards = bit(base) * (game.sizes[source] <= at.free_cells)
    to_column: Cards = 0
    if at.empty_columns:
        to_column = (
            word
            & game.fillers
            & below_rank(top_rank + longest_run(game, at.free_cells, at.empty_columns - 1))
        )
        if not pile_of(word):
            to_column &= ~bit(base)  # one empty column is as good as another

    cards: Cards = to_parent | to_home | to_cells | to_column
    while cards:
        card: cython.int = lowest(cards)
        cards &= cards - 1
        size: cython.int = rank_of(card) - top_rank + 1
        left: cython.int = cost - size * game.burden[source]
        empty: cython.int = at.empty_columns
        if card == base:
            left += cost_of_clearing(game, w, at, source, base)
            empty += pile_of(word) == 0
        else:
            left += (
                w.splits
                + (first(word & ~below_rank(rank_of(card) + 1)) & game.ready != 0) * w.splits_for_home
            )
        if to_cells & bit(card):
            offer(game, card, source, CELL, left + cost_of_cells(game, w, at, card, size, empty))
        if to_parent & bit(card):
            list_landings(game, w, at, card, size, source, left, at.free_cells, empty)
        if to_column & bit(card):
            score: cython.int = (
                left + cost_of_column(game, w, at, card, size) + w.room[at.free_cells][empty - 1]
            )
            offer(game, card, source, game.empty_column, score)
        if to_home & bit(card):
            score = left + cost_of_home(game, w, at, card) + w.room[at.free_cells - size + 1][empty]
            offer(game, card, source, HOME, score)


@cython.cfunc
@cython.inline
def list_from_cells(game: FreeCell, w: FreeCellWeights, at: At, cost: cython.int) -> cython.void:
    to_parent: Cards = children(game.landing, game.built_by)
    to_column: Cards = game.fillers if at.empty_columns else 0
    cards: Cards = at.cells.once & (to_parent | to_column | game.ready)
    free: cython.int = at.free_cells + 1
    while cards:
        card: cython.int = lowest(cards)
        cards &= cards - 1
        left: cython.int = cost + w.from_cell - rank_of(card) * w.cell_rank
        if to_parent & bit(card):
            list_landings(game, w, at, card, 1, CELL, left, free, at.empty_columns)
        if to_column & bit(card):
            score: cython.int = (
                left + cost_of_column(game, w, at, card, 1) + w.room[free][at.empty_columns - 1]
            )
            offer(game, card, CELL, game.empty_column, score)
        if game.ready & bit(card):
            offer(
                game,
                card,
                CELL,
                HOME,
                left + cost_of_home(game, w, at, card) + w.room[free][at.empty_columns],
            )


@cython.cfunc
@cython.inline
def list_landings(
    game: FreeCell,
    w: FreeCellWeights,
    at: At,
    card: cython.int,
    size: cython.int,
    source: cython.int,
    left: cython.int,
    free: cython.int,
    empty: cython.int,
) -> cython.void:
    """Offer a run to each parent, after lifting what lies on that."""
    wanted: Cards = parents(bit(card), game.built_by)
    target: cython.int
    targets: Word = 0
    for target in range(game.column_count):
        targets |= cython.cast(Word, game.landings[target] & wanted != 0) << target
    targets &= ~bit(source)
    while targets:
        target = lowest(targets)
        targets &= targets - 1
        word: Word = at.columns[target]
        lifts: cython.int = rank_of(card) + 1 - rank_of(lowest(word))
        if size <= longest_run(game, at.free_cells - lifts, at.empty_columns):
            score: cython.int = (
                left
                + w.to_parent
                + (size - lifts) * game.burden[target]
                + lifts * (w.lifts + rank_of(card) * w.cell_rank)
                + (word & game.ready != 0) * w.covers_next
                + (word & game.bases & game.fitting != 0) * w.covers_mobile
            )
            offer(game, card, source, target, score + w.room[free - lifts][empty])


@cython.cfunc
@cython.inline
def cost_of_cells(
    game: FreeCell, w: FreeCellWeights, at: At, card: cython.int, size: cython.int, empty: cython.int
) -> cython.int:
    return (
        w.to_cells
        + w.room[at.free_cells - size][empty]
        + size * rank_of(card) * w.cell_rank
        + (bit(card) & (game.ready | game.ready << 4) != 0) * w.cell_near_home
        + (bit(card) & game.fitting != 0) * w.cell_has_parent
        + (children(bit(card), game.built_by) & game.bases != 0) * w.cell_wanted
    )


@cython.cfunc
@cython.inline
def cost_of_column(
    game: FreeCell, w: FreeCellWeights, at: At, card: cython.int, size: cython.int
) -> cython.int:
    return (
        w.to_column
        + w.column
        + (KING - rank_of(card)) * w.column_rank
        + size * w.column_card
        + (children(bit(card), game.built_by) & (game.bases | at.cells.once) != 0) * w.column_takes
    )


@cython.cfunc
@cython.inline
def cost_of_home(game: FreeCell, w: FreeCellWeights, at: At, card: cython.int) -> cython.int:
    return (
        w.to_home
        + (rank_of(card) - game.lagging_rank) * w.home_ahead
        + (bit(card + 4) & (at.tops.once | at.cells.once) != 0) * w.home_frees
    )
