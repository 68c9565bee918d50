"""FreeCell and its relatives for the quick search: only the likely steps, scored by a policy.

This is forward pruning, which can lose a win. It leaves out landing inside a run, splitting a run that could
leave whole, and every step that uses up room while there is an obviously good one.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import (
    ALL_CARDS,
    KING,
    KINGS,
    RANK_BITS,
    Cards,
    Word,
    bit,
    children,
    count,
    first,
    highest,
    lowest,
    next_up,
    parents,
    parents_of,
    rank_of,
)
from cython.cimports.fcq.solver.kernel.core.features import Features, no_features, score_of
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, Move, Step, move_of
from cython.cimports.fcq.solver.kernel.core.position import (
    At,
    Shape,
    columns_with,
    freecell_shape,
    longest_run,
    run_of,
    segment_of,
    top_cards,
)
from cython.cimports.fcq.solver.kernel.games.freecell.outlook import (
    FROM_CELL,
    FROM_SEGMENT,
    MOST_EMPTY,
    MOST_FREE,
    STAGES,
    Below,
    Outlook,
    Shortlist,
    add_to_cells,
    add_to_column,
    add_to_home,
    add_to_parent,
    of_clearing,
    of_splitting,
    origin_of,
)
from cython.cimports.fcq.solver.kernel.games.freecell.playing import FreeCellPlay
from cython.cimports.fcq.solver.kernel.games.policy import Policy
from cython.cimports.libc.stdint import uint8_t

from fcq.solver.model.rules import Rules

SEGMENTS_A_STAGE = cython.declare(cython.int, 5)


class LikelyFreeCell(FreeCellPlay):
    below: cython.pointer[Below]  # for each segment

    def __init__(self, rules: Rules, policy: Policy) -> None:
        FreeCellPlay.__init__(self, rules)
        self.policy = policy
        self.below[0].lowest_rank = KING

    def set_up(self, board: cython.pointer[cython.const[uint8_t]]) -> None:
        FreeCellPlay.set_up(self, board)
        segment: cython.int
        for segment in range(1, self.segment_count):
            word: Word = self.segments[segment].word
            this: cython.pointer[Below] = self.below + segment
            under: cython.pointer[Below] = self.below + segment_of(word)
            this[0].top, this[0].head = first(word), bit(highest(run_of(word)))
            this[0].second_top, this[0].second_head = under[0].top, under[0].head
            this[0].two_tops, this[0].three_tops = first(word) | under[0].top, first(word) | under[0].two_tops
            this[0].cards, this[0].segments = self.segments[segment].cards, under[0].segments + 1
            this[0].lowest_rank = rank_of(lowest(this[0].cards))

    def list_steps(self, at: At, steps: cython.pointer[Step]) -> cython.int:
        if self.has_freecell_shape and not self.policy.is_learning:
            return list_likely(self, at, steps, freecell_shape(), False)
        return list_likely(self, at, steps, self.shape, self.policy.is_learning)


@cython.cfunc
@cython.nogil
@cython.inline
def list_likely(
    game: LikelyFreeCell, at: At, steps: cython.pointer[Step], shape: Shape, is_learning: cython.bint
) -> cython.int:
    storage = cython.declare(Shortlist)
    s: cython.pointer[Shortlist] = cython.address(storage)
    storage.at, storage.shape, storage.is_learning = at, shape, is_learning
    storage.steps, storage.size = steps, 0
    look_out(game, s)
    is_uncovering: cython.bint = list_runs_to_parents(game, s)
    if is_uncovering and at.empty_columns and shape.fillers == ALL_CARDS:
        return storage.size
    list_transfers(game, s)
    list_to_home(game, s)
    list_into_room(game, s)
    return storage.size


@cython.cfunc
@cython.nogil
@cython.inline
def look_out(game: LikelyFreeCell, s: cython.pointer[Shortlist]) -> cython.void:
    at: At = s[0].at
    shape: Shape = s[0].shape
    o: cython.pointer[Outlook] = cython.address(s[0].outlook)
    o[0].in_runs = o[0].heads = o[0].bases = o[0].under_runs = s[0].placed = 0
    o[0].fitting = children(at.tops.once, shape.built_by)
    s[0].longest = longest_run(shape, at.free_cells, at.empty_columns)
    column: cython.int
    for column in range(shape.columns):
        run: Cards = run_of(at.columns[column])
        head: Cards = bit(highest(run | 1)) & run
        o[0].in_runs |= run
        o[0].heads |= head
        o[0].bases |= head & -cython.cast(Cards, at.columns[column] > ALL_CARDS)
        o[0].under_runs |= game.below[segment_of(at.columns[column])].top
        s[0].placed |= cython.cast(Word, (head & o[0].fitting != 0) & (count(run) <= s[0].longest)) << column
    o[0].cells = at.cells.once
    o[0].ready = next_up(at.home.twice) | (next_up(at.home.once) if shape.decks == 2 else 0)
    o[0].nearly_ready = o[0].ready << RANK_BITS
    o[0].fitting_soon = children(o[0].under_runs, shape.built_by)
    o[0].for_cells, o[0].for_bases = parents(o[0].cells, shape.built_by), parents(o[0].bases, shape.built_by)
    o[0].room = min(at.free_cells, MOST_FREE) * (MOST_EMPTY + 1) + min(at.empty_columns, MOST_EMPTY)
    o[0].stage = min(at.segments_left // (SEGMENTS_A_STAGE * shape.decks), STAGES - 1)
    o[0].lagging_rank = rank_of(lowest(o[0].ready | KINGS))  # nothing is ready in a won position


@cython.cfunc
@cython.nogil
@cython.inline
def offer(game: LikelyFreeCell, s: cython.pointer[Shortlist], move: Move, features: Features) -> cython.void:
    s[0].steps[s[0].size].move, s[0].steps[s[0].size].score = move, score_of(game.policy.weights, features)
    if s[0].is_learning:
        game.policy.noted[s[0].size] = features
    s[0].size += 1


@cython.cfunc
@cython.nogil
@cython.inline
def offer_to_parents(
    game: LikelyFreeCell, s: cython.pointer[Shortlist], source: cython.int, cards: Cards, features: Features
) -> cython.void:
    at: At = s[0].at
    card: cython.int = highest(cards)
    hosts: Cards = parents_of(card, s[0].shape.built_by) & at.tops.once
    targets: Word = columns_with(at, hosts, s[0].shape.columns)
    while targets:
        target: cython.int = lowest(targets)
        targets &= targets - 1
        word: Word = at.columns[target]
        if s[0].shape.decks == 1 or first(word) & hosts:
            below: cython.pointer[Below] = game.below + segment_of(word)
            add_to_parent(
                cython.address(features), cython.address(s[0].outlook), card, count(cards), word, below
            )
            offer(game, s, move_of(card, source, target), features)


@cython.cfunc
@cython.nogil
@cython.inline
def list_runs_to_parents(game: LikelyFreeCell, s: cython.pointer[Shortlist]) -> cython.bint:
    """Say whether one of them uncovers a segment."""
    segments: cython.int = 0
    sources: Word = s[0].placed
    while sources:
        source: cython.int = lowest(sources)
        sources &= sources - 1
        word: Word = s[0].at.columns[source]
        segments |= segment_of(word)
        features: Features = of_clearing(cython.address(s[0].outlook), game.below + segment_of(word))
        offer_to_parents(game, s, source, run_of(word), features)
    return segments != 0


@cython.cfunc
@cython.nogil
@cython.inline
def list_transfers(game: LikelyFreeCell, s: cython.pointer[Shortlist]) -> cython.void:
    """Only those that dig for a ready card, or that shorten a run which cannot leave whole."""
    at: At = s[0].at
    o: cython.pointer[Outlook] = cython.address(s[0].outlook)
    leading: Cards = o[0].fitting & (ALL_CARDS if s[0].shape.decks == 2 else ~o[0].heads)
    sources: Word = columns_with(at, leading, s[0].shape.columns)
    while sources:
        source: cython.int = lowest(sources)
        sources &= sources - 1
        word: Word = at.columns[source]
        run: Cards = run_of(word)
        can_leave: cython.bint = (s[0].placed >> source & 1) | (count(run) <= most_into_room(s))
        is_in_the_way: cython.bint = (segment_of(word) != 0) | ((run & o[0].heads & o[0].fitting) != 0)
        goal: cython.int = highest(run if is_in_the_way & (not can_leave) else (run & o[0].ready) | 1)
        cards: Cards = top_cards(word, s[0].longest) & o[0].fitting & (bit(goal) - 1)
        while cards:
            moving: Cards = run & (2 * first(cards) - 1)
            cards &= cards - 1
            offer_to_parents(
                game, s, source, moving, of_splitting(o, game.below + segment_of(word), run ^ moving)
            )


@cython.cfunc
@cython.nogil
@cython.inline
def list_to_home(game: LikelyFreeCell, s: cython.pointer[Shortlist]) -> cython.void:
    at: At = s[0].at
    o: cython.pointer[Outlook] = cython.address(s[0].outlook)
    cards: Cards = o[0].ready & (o[0].in_runs | o[0].cells)
    while cards:
        card: cython.int = lowest(cards)
        cards &= cards - 1
        guests: Cards = children(bit(card), s[0].shape.built_by) & ~at.home.twice
        features: Features = no_features()
        if o[0].cells & bit(card):
            add_to_home(cython.address(features), o, at, card, FROM_CELL, 0, guests)
            offer(game, s, move_of(card, CELL, HOME), features)
        sources: Word = columns_with(at, bit(card), s[0].shape.columns)
        while sources:
            source: cython.int = lowest(sources)
            sources &= sources - 1
            word: Word = at.columns[source]
            lifts: cython.int = count(word & (bit(card) - 1))
            if lifts <= at.free_cells:
                if origin_of(o, card) == FROM_SEGMENT:
                    features = of_clearing(o, game.below + segment_of(word))
                add_to_home(cython.address(features), o, at, card, origin_of(o, card), lifts, guests)
                offer(game, s, move_of(card, source, HOME), features)


@cython.cfunc
@cython.nogil
@cython.inline
def most_into_column(s: cython.pointer[Shortlist]) -> cython.int:
    at: At = s[0].at
    has_column: cython.bint = at.empty_columns != 0 and s[0].shape.fillers != 0
    return longest_run(s[0].shape, at.free_cells, at.empty_columns - 1) if has_column else 0


@cython.cfunc
@cython.nogil
@cython.inline
def most_into_room(s: cython.pointer[Shortlist]) -> cython.int:
    """The longest run that can go to the cells or to an empty column, whatever its cards."""
    return max(s[0].at.free_cells, most_into_column(s) if s[0].shape.fillers == ALL_CARDS else 0)


@cython.cfunc
@cython.nogil
@cython.inline
def list_into_room(game: LikelyFreeCell, s: cython.pointer[Shortlist]) -> cython.void:
    """The steps to the cells and to an empty column, for the runs that have no parent to go to."""
    at: At = s[0].at
    shape: Shape = s[0].shape
    o: cython.pointer[Outlook] = cython.address(s[0].outlook)
    most: cython.int = most_into_column(s)
    target: cython.int = lowest(~columns_with(at, ALL_CARDS, shape.columns))
    sources: Word = 0
    source: cython.int
    for source in range(shape.columns):
        word: Word = at.columns[source]
        is_worth_moving: cython.bint = word > (ALL_CARDS if most else 0)  # not to empty one more column
        fits: cython.bint = count(run_of(word)) <= max(at.free_cells, most)
        sources |= cython.cast(Word, is_worth_moving & fits) << source
    sources &= ~s[0].placed
    while sources:
        source = lowest(sources)
        sources &= sources - 1
        run: Cards = run_of(at.columns[source])
        card: cython.int = highest(run)
        below: cython.pointer[Below] = game.below + segment_of(at.columns[source])
        features: Features = of_clearing(o, below)
        if count(run) <= at.free_cells:
            add_to_cells(
                cython.address(features), o, card, count(run), parents_of(card, shape.built_by), below
            )
            offer(game, s, move_of(card, source, CELL), features)
        if count(run) <= most and shape.fillers & bit(card):
            guests: Cards = children(first(run), shape.built_by)
            add_to_column(cython.address(features), o, run, FROM_SEGMENT, guests, below)
            offer(game, s, move_of(card, source, target), features)
    cards: Cards = o[0].cells & shape.fillers if most else 0
    while cards:
        features = no_features()
        guests = children(first(cards), shape.built_by)
        add_to_column(cython.address(features), o, first(cards), FROM_CELL, guests, game.below)
        offer(game, s, move_of(lowest(cards), CELL, target), features)
        cards &= cards - 1
