"""What a position of FreeCell or a relative costs, and what its steps need to know of it."""

from collections.abc import Mapping

import cython
from cython.cimports.fcq.solver.kernel.core.cards import DECK_SIZE, KING, Cards, Word, bit, children, count
from cython.cimports.fcq.solver.kernel.core.cards import first, highest, lowest, parents_of, rank_of, suit_of
from cython.cimports.fcq.solver.kernel.core.hashing import cost_noise
from cython.cimports.fcq.solver.kernel.core.position import MAX_COLUMNS, At, Shape, freecell_shape
from cython.cimports.fcq.solver.kernel.core.position import ready_cards, run_of, run_size, segment_of
from cython.cimports.fcq.solver.kernel.games.freecell.playing import FreeCellPlay
from cython.cimports.fcq.solver.kernel.games.freecell.safe_moves import safe_cards
from cython.cimports.fcq.solver.kernel.games.freecell.structs import LEVELS, PHASES, CoverCost, RunCost
from cython.cimports.libc.string import memset


class FreeCellWeights:
    """What FreeCell's score is made of. A lower score is tried sooner; no weight can change a verdict."""

    over_next: list[int]  # by how far the suit is ahead of the last
    segment_at: list[int]  # by how many segments lie beneath
    cover_of: list[int]  # by rank
    room: list[list[list[int]]]  # by the phase of the game, free cells and empty columns

    def __init__(self, weights: Mapping[str, int], cells: int) -> None:
        # A card that lies out of sequence, by what it buries.
        for level in range(LEVELS):
            self.segment_at[level] = weights["segment"] + weights.get(f"segment_{level + 1}", 0)
        for rank in range(KING + 1):
            self.cover_of[rank] = (
                rank * weights["segment_rank"]
                + (rank == KING) * weights["king_cover"]
                + (rank < 2) * weights["low_cover"]
            )
        self.buries_parents = weights["buries_parents"]
        self.blocks = weights["blocks"]
        self.blocks_by = weights["blocks_by"]
        self.blocks_suit = weights["blocks_suit"]
        self.buries_parent = weights["buries_parent"]
        self.low_beneath = weights["low_beneath"]
        # Each card of a run that lies on a segment.
        self.card = weights["card"]
        self.card_over_low = weights["card_over_low"]
        self.card_over_many = weights["card_over_many"]
        self.card_blocks = weights["card_blocks"]
        # A run on the table.
        self.column = weights["column"]
        self.column_rank = weights["column_rank"]
        self.column_card = weights["column_card"]
        # Each card above one that the foundations want next.
        for ahead in range(KING + 1):
            self.over_next[ahead] = (
                weights["over_next"]
                + min(ahead, 4) * weights["over_next_ahead"]
                + (ahead == 0) * weights["over_last"]
            )
        # The position as a whole.
        self.cell_rank = weights["cell_rank"]
        self.mobile = weights["mobile"]
        self.mobile_soon = weights["mobile_soon"]
        self.cell_leaves_soon = weights["cell_leaves_soon"]
        self.ready = weights["ready"]
        self.uneven = weights["uneven"]
        # The step itself.
        self.to_parent = weights["to_parent"]
        self.from_cell = weights["from_cell"]
        self.splits = weights["splits"]
        self.splits_for_home = weights["splits_for_home"]
        self.lifts = weights["lifts"]
        self.covers_next = weights["covers_next"]
        self.covers_mobile = weights["covers_mobile"]
        self.to_column = weights["to_column"]
        self.column_takes = weights["column_takes"]
        self.to_cells = weights["to_cells"]
        self.cell_near_home = weights["cell_near_home"]
        self.cell_has_parent = weights["cell_has_parent"]
        self.cell_parent_soon = weights["cell_parent_soon"]
        self.cell_wanted = weights["cell_wanted"]
        self.to_home = weights["to_home"]
        self.home_ahead = weights["home_ahead"]
        self.home_frees = weights["home_frees"]
        # What the step uncovers.
        self.frees_safe = weights["frees_safe"]
        self.frees_next = weights["frees_next"]
        self.nears_next = weights["nears_next"]
        self.frees_mobile = weights["frees_mobile"]
        self.frees_for_cell = weights["frees_for_cell"]
        self.frees_for_run = weights["frees_for_run"]
        self.frees_short = weights["frees_short"]

        for free in range(cells + 1):
            for empty in range(MAX_COLUMNS + 1):
                cost: cython.int = (
                    (cells - free) * weights["in_cell"]
                    + (free == 0) * weights["no_cell"]
                    + (free == 1) * weights["one_cell"]
                    + (empty == 0) * weights["no_column"]
                    + (empty == 1) * weights["one_column"]
                    + (free + empty == 0) * weights["no_room"]
                    + (free + empty == 1) * weights["little_room"]
                )
                early: cython.int = (cells - free) * weights["early_cell_by"] + (empty == 0) * weights[
                    "early_column"
                ]
                for phase in range(PHASES):
                    self.room[phase][free][empty] = cost + (phase - PHASES // 2) * early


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
        self.covers.cost, self.covers.card_cost, self.covers.clearing = (w.column, w.column_card, -w.column)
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
    cover.cost = (
        own_cost
        + beneath.cost
        + run_size(run) * beneath.card_cost
        + (segment_of(word) == 0) * (KING - rank_of(highest(run))) * w.column_rank
    )
    cover.card_cost = (
        w.card + ((KING - low) * w.card_over_low + height * w.card_over_many >> 2) + (gap > 0) * w.card_blocks
    )
    cover.clearing = (height == 1) * w.frees_short - own_cost
    cover.top, cover.head, cover.second = first(run), bit(highest(run)), beneath.top
    cover.takes = children(first(run), game.shape.built_by)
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
            run.size = run.burden = 0
            continue
        cover: cython.pointer[CoverCost] = game.covers + segment_of(word)
        head: cython.int = highest(run_of(word))
        size: cython.int = rank_of(head) - rank_of(lowest(word)) + 1
        is_on_table: cython.int = segment_of(word) == 0
        table_cost: cython.int = -is_on_table & (KING - rank_of(head)) * w.column_rank
        run.head, run.size, run.burden = head, size, cover.card_cost
        run.clearing = cover.clearing - table_cost
        in_runs |= word
        bases |= cython.cast(Cards, not is_on_table) << head
        soon |= cover.top
        cost += cover.cost + size * cover.card_cost + table_cost

    ready: Cards = ready_cards(at, shape.decks)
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
