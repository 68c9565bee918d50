"""What a position of FreeCell or a relative costs, and what its steps need to know of it."""

import cython
from cython.cimports.fcq.solver.kernel.core.bits import (
    bit,
    children,
    count,
    first,
    freecell_shape,
    highest,
    lowest,
    next_up,
    parents_of,
    pile_of,
    rank_of,
    run_of,
    run_size,
    safe_cards,
    shake,
)
from cython.cimports.fcq.solver.kernel.core.structs import (
    DECK_SIZE,
    HEARTS,
    KING,
    LEVELS,
    PHASES,
    At,
    Cards,
    Lid,
    Run,
    Shape,
    Word,
)
from cython.cimports.fcq.solver.kernel.games.freecell.playing import FreeCellPlay
from cython.cimports.fcq.solver.kernel.games.freecell.weights import FreeCellWeights
from cython.cimports.libc.string import memset


class FreeCellSurvey(FreeCellPlay):
    weights: FreeCellWeights
    lids: cython.pointer[Lid]
    buried_in: list[list[int]]  # for each copy of a card, its pile or 0
    buried_at: list[list[int]]  # and its height there
    runs: cython.pointer[Run]
    ready: Cards  # the cards that the foundations take next
    safe: Cards
    in_runs: Cards
    over_piles: Cards  # those whose runs lie on piles
    heads: Cards  # the deepest card of each run
    bases: Cards  # those that lie on piles
    fitting: Cards  # the cards that fit on some top card
    fitting_soon: Cards  # or on a card right under a run
    lagging_rank: int
    phase: int  # falls as the piles are uncovered

    def use_weights(self, weights: object) -> cython.int:
        w: FreeCellWeights = cython.cast(FreeCellWeights, weights, typecheck=True)
        self.weights, self.step_cost, self.is_hasty = w, w.step, w.is_hasty
        self.lids[0].cost, self.lids[0].card_cost, self.lids[0].clearing = w.column, w.column_card, -w.column
        memset(self.buried_in, 0, 2 * DECK_SIZE * cython.sizeof(cython.int))
        pile: cython.int
        for pile in range(1, self.pile_count):
            weigh_pile(self, w, pile)
        return 0

    def appraise(self, at: At) -> cython.int:
        cost: cython.int = self.survey(at)
        return cost + self.weights.room[self.phase][at.free_cells][at.empty_columns]

    def survey(self, at: At) -> cython.int:
        """Note what all the steps from a position need to know, and give its cost, less that of its room."""
        if self.is_freecell:
            return weigh_position(self, self.weights, at, freecell_shape())
        return weigh_position(self, self.weights, at, self.shape)


@cython.cfunc
@cython.inline
def weigh_pile(game: FreeCellSurvey, w: FreeCellWeights, pile: cython.int) -> cython.void:
    word: Word = game.piles[pile].word
    buried: Cards = game.piles[pile].cards
    card: cython.int = game.piles[pile].lid
    height: cython.int = game.piles[pile].height
    low: cython.int = rank_of(lowest(buried))
    gap: cython.int = rank_of(card) - low
    run: Cards = run_of(word)
    hosts: Cards = parents_of(card, game.shape.built_by)
    lid: cython.pointer[Lid] = game.lids + pile
    beneath: cython.pointer[Lid] = game.lids + pile_of(word)

    own_cost: cython.int = (
        w.pile_at[min(pile - game.bottom_pile[game.piles[pile].column], LEVELS - 1)]
        + w.lid_of[rank_of(card)]
        + shake(game.luck, pile)
        + (hosts & ~buried == 0) * w.buries_parents
        + (gap > 0) * (w.blocks + gap * w.blocks_by)
        + (buried & HEARTS << (card & 3) & bit(card) - 1 != 0) * w.blocks_suit
        + (hosts & buried != 0) * w.buries_parent
        + (low < 2) * w.low_beneath
    )
    lid[0].cost = (
        own_cost
        + beneath[0].cost
        + run_size(run) * beneath[0].card_cost
        + (pile_of(word) == 0) * (KING - rank_of(highest(run))) * w.column_rank
    )
    lid[0].card_cost = (
        w.card + ((KING - low) * w.card_over_low + height * w.card_over_many >> 2) + (gap > 0) * w.card_blocks
    )
    lid[0].clearing = (height == 1) * w.frees_short - own_cost
    lid[0].top, lid[0].head, lid[0].second = first(run), bit(highest(run)), beneath[0].top
    lid[0].takes = children(first(run), game.shape.built_by)
    while run:
        card = lowest(run)
        copy: cython.int = game.buried_in[0][card] != 0
        game.buried_in[copy][card], game.buried_at[copy][card] = pile, height
        height -= 1
        run &= run - 1


@cython.cfunc
@cython.inline
def weigh_position(game: FreeCellSurvey, w: FreeCellWeights, at: At, shape: Shape) -> cython.int:
    cost: cython.int = 0
    in_runs: Word = 0
    heads: Cards = 0
    over_piles: Word = 0
    soon: Cards = 0
    column: cython.int
    for column in range(shape.columns):
        word: Word = at.columns[column]
        run: cython.pointer[Run] = game.runs + column
        if not word:
            run[0].size = run[0].burden = 0
            continue
        lid: cython.pointer[Lid] = game.lids + pile_of(word)
        head: cython.int = highest(run_of(word))
        size: cython.int = rank_of(head) - rank_of(lowest(word)) + 1
        is_on_table: cython.int = pile_of(word) == 0
        table_cost: cython.int = -is_on_table & (KING - rank_of(head)) * w.column_rank
        run[0].head, run[0].size, run[0].burden = head, size, lid[0].card_cost
        run[0].clearing = lid[0].clearing - table_cost
        in_runs |= word
        heads |= bit(head)
        over_piles |= word & cython.cast(Word, is_on_table) - 1
        soon |= lid[0].top
        cost += lid[0].cost + size * lid[0].card_cost + table_cost

    bases: Cards = heads & over_piles
    ready: Cards = next_up(at.home.twice) | (next_up(at.home.once) if shape.decks == 2 else 0)
    fitting: Cards = children(at.tops.once, shape.built_by)
    fitting_soon: Cards = children(soon, shape.built_by)
    game.over_piles = run_of(over_piles)
    game.heads, game.bases, game.ready = heads, bases, ready
    game.in_runs, game.fitting, game.fitting_soon = run_of(in_runs), fitting, fitting_soon
    game.safe = safe_cards(at, shape.built_by)
    game.phase = min(at.piles_left // (10 * shape.decks), PHASES - 1)
    game.lagging_rank = rank_of(lowest(ready))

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
        + (rank_of(highest(ready)) - game.lagging_rank) * w.uneven
    )


@cython.cfunc
@cython.inline
def weigh_buried(game: FreeCellSurvey, w: FreeCellWeights, at: At, shape: Shape) -> cython.int:
    """The cost of the cards that lie over those wanted next, which also burdens their columns."""
    cost: cython.int = 0
    copy: cython.int
    wanted: Cards = game.ready
    while wanted:
        card: cython.int = lowest(wanted)
        wanted &= wanted - 1
        weight: cython.int = w.over_next[rank_of(card) - game.lagging_rank]
        for copy in range(shape.decks):
            pile: cython.int = game.buried_in[copy][card]
            column: cython.int = game.piles[pile].column
            top_pile: cython.int = pile_of(at.columns[column])
            share: cython.int = ((pile != 0) & (top_pile >= pile)) * weight
            over: cython.int = (
                game.piles[top_pile].height + game.runs[column].size - game.buried_at[copy][card]
            )
            cost += share * over
            game.runs[column].burden += share
    return cost
