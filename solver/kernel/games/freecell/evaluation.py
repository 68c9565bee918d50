"""What a position of FreeCell or a relative costs, and what its steps need to know of it."""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import (
    DECK_SIZE,
    KING,
    Cards,
    Word,
    bit,
    children,
    count,
    first,
    highest,
    lowest,
    next_up,
    parents_of,
    rank_of,
    suit_of,
)
from cython.cimports.fcq.solver.kernel.core.hashing import cost_noise
from cython.cimports.fcq.solver.kernel.core.position import (
    At,
    Shape,
    freecell_shape,
    run_of,
    run_size,
    segment_of,
)
from cython.cimports.fcq.solver.kernel.games.freecell.playing import FreeCellPlay
from cython.cimports.fcq.solver.kernel.games.freecell.safe_moves import safe_cards
from cython.cimports.fcq.solver.kernel.games.freecell.structs import LEVELS, PHASES, CoverCost, RunCost
from cython.cimports.fcq.solver.kernel.games.freecell.weights import FreeCellWeights
from cython.cimports.libc.string import memset


class EvaluatedFreeCell(FreeCellPlay):
    weights: FreeCellWeights
    covers: cython.pointer[CoverCost]
    buried_in: list[list[int]]  # for each copy of a card, its segment or 0
    buried_at: list[list[int]]  # and its height there
    runs: cython.pointer[RunCost]
    ready: Cards  # the cards that the foundations take next
    safe: Cards
    in_runs: Cards
    bases: Cards  # the deepest card of each run that lies on a segment
    fitting: Cards  # the cards that fit on some top card
    fitting_soon: Cards  # or on a card right under a run
    lagging_rank: int
    phase: int  # falls as the segments are uncovered

    def use_weights(self, weights: object) -> cython.int:
        w: FreeCellWeights = cython.cast(FreeCellWeights, weights, typecheck=True)
        self.weights = w
        self.covers[0].cost, self.covers[0].card_cost, self.covers[0].clearing = (
            w.column,
            w.column_card,
            -w.column,
        )
        memset(self.buried_in, 0, 2 * DECK_SIZE * cython.sizeof(cython.int))
        segment: cython.int
        for segment in range(1, self.segment_count):
            weigh_segment(self, w, segment)
        return 0

    def estimate(self, at: At) -> cython.int:
        cost: cython.int = self.evaluate(at)
        return cost + self.weights.room[self.phase][at.free_cells][at.empty_columns]

    def evaluate(self, at: At) -> cython.int:
        """Note what all the steps from a position need to know, and give its cost, less that of its room."""
        if self.has_freecell_shape:
            self.cost = weigh_position(self, self.weights, at, freecell_shape())
        else:
            self.cost = weigh_position(self, self.weights, at, self.shape)
        return self.cost


@cython.cfunc
@cython.inline
def weigh_segment(game: EvaluatedFreeCell, w: FreeCellWeights, segment: cython.int) -> cython.void:
    word: Word = game.segments[segment].word
    buried: Cards = game.segments[segment].cards
    card: cython.int = game.segments[segment].cover
    height: cython.int = game.segments[segment].height
    low: cython.int = rank_of(lowest(buried))
    gap: cython.int = rank_of(card) - low
    run: Cards = run_of(word)
    hosts: Cards = parents_of(card, game.shape.built_by)
    cover: cython.pointer[CoverCost] = game.covers + segment
    beneath: cython.pointer[CoverCost] = game.covers + segment_of(word)

    own_cost: cython.int = (
        w.segment_at[min(segment - game.bottom_segment[game.segments[segment].column], LEVELS - 1)]
        + w.cover_of[rank_of(card)]
        + cost_noise(game.seed, segment)
        + (hosts & ~buried == 0) * w.buries_parents
        + (gap > 0) * (w.blocks + gap * w.blocks_by)
        + (buried & suit_of(card) & (bit(card) - 1) != 0) * w.blocks_suit
        + (hosts & buried != 0) * w.buries_parent
        + (low < 2) * w.low_beneath
    )
    cover[0].cost = (
        own_cost
        + beneath[0].cost
        + run_size(run) * beneath[0].card_cost
        + (segment_of(word) == 0) * (KING - rank_of(highest(run))) * w.column_rank
    )
    cover[0].card_cost = (
        w.card + ((KING - low) * w.card_over_low + height * w.card_over_many >> 2) + (gap > 0) * w.card_blocks
    )
    cover[0].clearing = (height == 1) * w.frees_short - own_cost
    cover[0].top, cover[0].head, cover[0].second = first(run), bit(highest(run)), beneath[0].top
    cover[0].takes = children(first(run), game.shape.built_by)
    while run:
        card = lowest(run)
        copy: cython.int = game.buried_in[0][card] != 0
        game.buried_in[copy][card], game.buried_at[copy][card] = segment, height
        height -= 1
        run &= run - 1


@cython.cfunc
@cython.nogil
@cython.inline
def weigh_position(game: EvaluatedFreeCell, w: FreeCellWeights, at: At, shape: Shape) -> cython.int:
    cost: cython.int = 0
    in_runs: Word = 0
    bases: Cards = 0
    soon: Cards = 0
    column: cython.int
    for column in range(shape.columns):
        word: Word = at.columns[column]
        run: cython.pointer[RunCost] = game.runs + column
        if not word:
            run[0].size = run[0].burden = 0
            continue
        cover: cython.pointer[CoverCost] = game.covers + segment_of(word)
        head: cython.int = highest(run_of(word))
        size: cython.int = rank_of(head) - rank_of(lowest(word)) + 1
        is_on_table: cython.int = segment_of(word) == 0
        table_cost: cython.int = -is_on_table & (KING - rank_of(head)) * w.column_rank
        run[0].head, run[0].size, run[0].burden = head, size, cover[0].card_cost
        run[0].clearing = cover[0].clearing - table_cost
        in_runs |= word
        bases |= cython.cast(Cards, not is_on_table) << head
        soon |= cover[0].top
        cost += cover[0].cost + size * cover[0].card_cost + table_cost

    ready: Cards = next_up(at.home.twice) | (next_up(at.home.once) if shape.decks == 2 else 0)
    fitting: Cards = children(at.tops.once, shape.built_by)
    fitting_soon: Cards = children(soon, shape.built_by)
    game.bases, game.ready = bases, ready
    game.in_runs, game.fitting, game.fitting_soon = run_of(in_runs), fitting, fitting_soon
    game.safe = safe_cards(at, shape)
    game.phase = min(at.segments_left // (10 * shape.decks), PHASES - 1)
    game.lagging_rank = rank_of(lowest(ready | bit(DECK_SIZE - 1)))  # none is ready once all are home

    cards: Cards = at.cells.once
    while cards:
        cost += rank_of(lowest(cards)) * w.cell_rank
        cards &= cards - 1
    return (
        cost
        + weigh_buried(game, w, at, shape)
        + count(bases & fitting) * w.mobile
        + count(bases & fitting_soon) * w.mobile_soon
        + count(at.cells.once & fitting_soon) * w.cell_leaves_soon
        + count(ready & (at.tops.once | at.cells.once)) * w.ready
        + (rank_of(highest(ready | bit(0))) - game.lagging_rank) * w.uneven
    )


@cython.cfunc
@cython.nogil
@cython.inline
def weigh_buried(game: EvaluatedFreeCell, w: FreeCellWeights, at: At, shape: Shape) -> cython.int:
    """The cost of the cards that lie over those wanted next, which also burdens their columns."""
    cost: cython.int = 0
    copy: cython.int
    wanted: Cards = game.ready
    while wanted:
        card: cython.int = lowest(wanted)
        wanted &= wanted - 1
        weight: cython.int = w.over_next[rank_of(card) - game.lagging_rank]
        for copy in range(shape.decks):
            segment: cython.int = game.buried_in[copy][card]
            column: cython.int = game.segments[segment].column
            top_segment: cython.int = segment_of(at.columns[column])
            share: cython.int = ((segment != 0) & (top_segment >= segment)) * weight
            over: cython.int = (
                game.segments[top_segment].height + game.runs[column].size - game.buried_at[copy][card]
            )
            cost += share * over
            game.runs[column].burden += share
    return cost
