"""FreeCell for the searches that only look for wins. Its moves are real, but a win may need others."""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS, KING, KINGS, RANK_BITS, Cards, Word
from cython.cimports.fcq.solver.kernel.core.cards import below_rank, bit, children, count, first, highest
from cython.cimports.fcq.solver.kernel.core.cards import lowest, parents, parents_of, rank_of
from cython.cimports.fcq.solver.kernel.core.features import WEIGHT_UNIT
from cython.cimports.fcq.solver.kernel.core.hashing import blind_fingerprint, coarse_fingerprint
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, Move, Step, card_of, move_of, source_of
from cython.cimports.fcq.solver.kernel.core.moves import target_of
from cython.cimports.fcq.solver.kernel.core.position import At, Shape, columns_with, freecell_shape
from cython.cimports.fcq.solver.kernel.core.position import longest_run, ready_cards, run_of, segment_of
from cython.cimports.fcq.solver.kernel.core.position import top_cards
from cython.cimports.fcq.solver.kernel.core.quads import fill
from cython.cimports.fcq.solver.kernel.games.freecell.outlook import DEPTHS, FROM_CELL, FROM_RUN, FROM_SEGMENT
from cython.cimports.fcq.solver.kernel.games.freecell.outlook import FROM_TABLE, Below, Outlook, Scoring
from cython.cimports.fcq.solver.kernel.games.freecell.outlook import Shortlist, look_at_room, look_below
from cython.cimports.fcq.solver.kernel.games.freecell.outlook import no_score, of_clearing, of_splitting
from cython.cimports.fcq.solver.kernel.games.freecell.outlook import origin_of, to_cells, to_column, to_home
from cython.cimports.fcq.solver.kernel.games.freecell.outlook import to_parent
from cython.cimports.fcq.solver.kernel.games.freecell.playing import FreeCellPlay
from cython.cimports.fcq.solver.kernel.games.freecell.steps import FreeCell
from cython.cimports.fcq.solver.kernel.games.game import Policy
from cython.cimports.libc.stdint import uint8_t

from fcq.solver.model.rules import Rules


class LikelyFreeCell(FreeCellPlay):
    """FreeCell and its relatives for the quick search: only the likely steps, scored by a policy.

    This is forward pruning, which can lose a win. It leaves out landing inside a run, splitting a run that
    could leave whole, and every step that uses up room while there is an obviously good one.
    """

    below: cython.pointer[Below]  # for each segment
    quads: cython.pointer[Cards]

    def __init__(self, rules: Rules, policy: Policy) -> None:
        FreeCellPlay.__init__(self, rules)
        self.policy = policy
        self.below.lowest_rank, self.below.parent_depth = KING, DEPTHS - 1

    def set_up(self, board: cython.pointer[cython.const[uint8_t]]) -> None:
        FreeCellPlay.set_up(self, board)
        segment: cython.int
        for segment in range(1, self.segment_count):
            under: cython.pointer[Below] = self.below + segment_of(self.segments[segment].word)
            look_below(self.below + segment, self.segments + segment, under, self.shape.built_by)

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
    storage.steps = storage.end = steps
    storage.outlook.for_ends, storage.outlook.for_lifted = game.quads, game.quads + 4
    look_out(game, s)
    is_uncovering: cython.bint = list_runs_to_parents(game, s)
    if is_uncovering and at.empty_columns and shape.fillers == ALL_CARDS:
        return storage.end - steps
    list_transfers(game, s)
    list_to_home(game, s)
    list_into_room(game, s)
    return storage.end - steps


@cython.cfunc
@cython.nogil
@cython.inline
def look_out(game: LikelyFreeCell, s: cython.pointer[Shortlist]) -> cython.void:
    at: At = s.at
    shape: Shape = s.shape
    o: cython.pointer[Outlook] = cython.address(s.outlook)
    s.longest, s.most = longest_run(shape, at.free_cells, at.empty_columns), most_into_column(s)
    roomy: cython.int = max(at.free_cells, s.most)
    o.in_runs = o.heads = o.bases = o.under_runs = s.storable = 0
    column: cython.int
    for column in range(shape.columns - 1, -1, -1):
        run: Cards = run_of(at.columns[column])
        o.in_runs |= run
        o.heads |= bit(highest(run | 1))
        o.bases |= game.below[segment_of(at.columns[column])].cover
        o.under_runs |= game.below[segment_of(at.columns[column])].top
        s.storable += s.storable + (count(run) <= roomy)
    o.heads &= o.in_runs
    o.fitting = children(at.tops.once, shape.built_by)
    o.cells = at.cells.once
    o.ready = ready_cards(at, shape.decks)
    o.fitting_soon, o.on_cells = children(o.under_runs, shape.built_by), children(o.cells, shape.built_by)
    o.for_cells = parents(o.cells, shape.built_by)
    for_bases: Cards = parents(o.bases, shape.built_by)
    fill(o.for_ends, o.ready, o.fitting, o.for_cells, for_bases)
    fill(o.for_lifted, o.ready << RANK_BITS, o.fitting_soon, for_bases, children(o.in_runs, shape.built_by))
    o.lagging_rank = rank_of(lowest(o.ready | KINGS))  # nothing is ready in a won position
    look_at_room(o, at, game.policy.weights, shape.decks)


@cython.cfunc
@cython.nogil
@cython.inline
def offer(game: LikelyFreeCell, s: cython.pointer[Shortlist], move: Move, scoring: Scoring) -> cython.void:
    s.end.move, s.end.score = move, WEIGHT_UNIT * scoring.total
    if s.is_learning:
        game.policy.noted[s.end - s.steps] = scoring.features
    s.end += 1


@cython.cfunc
@cython.nogil
@cython.inline
def offer_to_parents(
    game: LikelyFreeCell,
    s: cython.pointer[Shortlist],
    source: cython.int,
    cards: Cards,
    origin: cython.size_t,
    leaving: Scoring,
) -> cython.void:
    at: At = s.at
    card: cython.int = highest(cards)
    hosts: Cards = parents_of(card, s.shape.built_by) & at.tops.once
    targets: Word = columns_with(at, hosts, s.shape.columns)
    while targets:
        target: cython.int = lowest(targets)
        targets &= targets - 1
        word: Word = at.columns[target]
        if s.shape.decks == 1 or first(word) & hosts:
            below: cython.pointer[Below] = game.below + segment_of(word)
            scoring: Scoring = to_parent(
                leaving, cython.address(s.outlook), card, origin, count(cards), word, below
            )
            offer(game, s, move_of(card, source, target), scoring)


@cython.cfunc
@cython.nogil
@cython.inline
def list_runs_to_parents(game: LikelyFreeCell, s: cython.pointer[Shortlist]) -> cython.bint:
    """Say whether one of them uncovers a segment."""
    segments: cython.int = 0
    s.placed = columns_with(s.at, s.outlook.heads & s.outlook.fitting, s.shape.columns)
    sources: Word = s.placed
    while sources:
        source: cython.int = lowest(sources)
        sources &= sources - 1
        word: Word = s.at.columns[source]
        is_other_copy: cython.bint = s.shape.decks == 2 and not s.outlook.fitting >> highest(run_of(word)) & 1
        if is_other_copy or count(run_of(word)) > s.longest:
            s.placed ^= bit(source)
            continue
        segments |= segment_of(word)
        leaving: Scoring = of_clearing(cython.address(s.outlook), game.below + segment_of(word))
        offer_to_parents(game, s, source, run_of(word), FROM_TABLE + (word > ALL_CARDS), leaving)
    return segments != 0


@cython.cfunc
@cython.nogil
@cython.inline
def list_transfers(game: LikelyFreeCell, s: cython.pointer[Shortlist]) -> cython.void:
    """Only those that dig for a ready card, or that shorten a run which cannot leave whole."""
    at: At = s.at
    o: cython.pointer[Outlook] = cython.address(s.outlook)
    leading: Cards = o.fitting & (ALL_CARDS if s.shape.decks == 2 else ~o.heads)
    sources: Word = columns_with(at, leading, s.shape.columns)
    while sources:
        source: cython.int = lowest(sources)
        sources &= sources - 1
        word: Word = at.columns[source]
        run: Cards = run_of(word)
        can_leave: cython.bint = (s.placed >> source & 1) | (count(run) <= most_into_room(s))
        is_in_the_way: cython.bint = (segment_of(word) != 0) | ((run & o.heads & o.fitting) != 0)
        goal: cython.int = highest(run if is_in_the_way & (not can_leave) else (run & o.ready) | 1)
        cards: Cards = top_cards(word, s.longest) & o.fitting & (bit(goal) - 1)
        while cards:
            moving: Cards = run & (2 * first(cards) - 1)
            cards &= cards - 1
            leaving: Scoring = of_splitting(o, game.below + segment_of(word), run ^ moving)
            offer_to_parents(game, s, source, moving, FROM_RUN, leaving)


@cython.cfunc
@cython.nogil
@cython.inline
def list_to_home(game: LikelyFreeCell, s: cython.pointer[Shortlist]) -> cython.void:
    at: At = s.at
    o: cython.pointer[Outlook] = cython.address(s.outlook)
    cards: Cards = o.ready & (o.in_runs | o.cells)
    while cards:
        card: cython.int = lowest(cards)
        cards &= cards - 1
        guests: Cards = children(bit(card), s.shape.built_by) & ~at.home.twice
        if o.cells & bit(card):
            offer(game, s, move_of(card, CELL, HOME), to_home(no_score(), o, at, card, FROM_CELL, 0, guests))
        sources: Word = columns_with(at, bit(card), s.shape.columns)
        while sources:
            source: cython.int = lowest(sources)
            sources &= sources - 1
            word: Word = at.columns[source]
            lifts: cython.int = count(word & (bit(card) - 1))
            if lifts > at.free_cells:
                continue
            scoring: Scoring
            if origin_of(o, card) == FROM_SEGMENT:
                scoring = of_clearing(o, game.below + segment_of(word))
                scoring = to_home(scoring, o, at, card, FROM_SEGMENT, lifts, guests)
            else:
                scoring = to_home(no_score(), o, at, card, origin_of(o, card), lifts, guests)
            offer(game, s, move_of(card, source, HOME), scoring)


@cython.cfunc
@cython.nogil
@cython.inline
def most_into_column(s: cython.pointer[Shortlist]) -> cython.int:
    at: At = s.at
    has_column: cython.bint = (at.empty_columns != 0) & (s.shape.fillers != 0)
    return longest_run(s.shape, at.free_cells, at.empty_columns - has_column) * has_column


@cython.cfunc
@cython.nogil
@cython.inline
def most_into_room(s: cython.pointer[Shortlist]) -> cython.int:
    """The longest run that can go to the cells or to an empty column, whatever its cards."""
    return max(s.at.free_cells, s.most if s.shape.fillers == ALL_CARDS else 0)


@cython.cfunc
@cython.nogil
@cython.inline
def list_into_room(game: LikelyFreeCell, s: cython.pointer[Shortlist]) -> cython.void:
    """The steps to the cells and to an empty column, for the runs that have no parent to go to."""
    at: At = s.at
    shape: Shape = s.shape
    o: cython.pointer[Outlook] = cython.address(s.outlook)
    most: cython.int = s.most
    target: cython.int = lowest(~columns_with(at, ALL_CARDS, shape.columns))
    # Never only to empty one more column.
    worth_moving: Word = columns_with(at, ~ALL_CARDS if most else ALL_CARDS, shape.columns)
    sources: Word = worth_moving & s.storable & ~s.placed
    while sources:
        source: cython.int = lowest(sources)
        sources &= sources - 1
        run: Cards = run_of(at.columns[source])
        card: cython.int = highest(run)
        below: cython.pointer[Below] = game.below + segment_of(at.columns[source])
        leaving: Scoring = of_clearing(o, below)
        if count(run) <= at.free_cells:
            offer(game, s, move_of(card, source, CELL), to_cells(leaving, o, card, count(run), below))
        if count(run) <= most and shape.fillers & bit(card):
            guests: Cards = children(first(run), shape.built_by)
            offer(
                game,
                s,
                move_of(card, source, target),
                to_column(leaving, o, run, FROM_SEGMENT, guests, below),
            )
    cards: Cards = o.cells & shape.fillers if most else 0
    while cards:
        guests = children(first(cards), shape.built_by)
        scoring: Scoring = to_column(no_score(), o, first(cards), FROM_CELL, guests, game.below)
        offer(game, s, move_of(lowest(cards), CELL, target), scoring)
        cards &= cards - 1


class StreamlinedFreeCell(FreeCell):
    """FreeCell for searches that only look for wins. Its moves are real, but a win may need others.

    A transfer moves cards from a parent to its twin. That leaves the same kinds of card on top, and so
    matters only for the card that it uncovers. Most of a large search is transfers, so this game lists only
    those that dig for a card which could move on.
    """

    is_coarse: bool

    def __init__(self, rules: Rules, is_eager: bool) -> None:
        FreeCell.__init__(self, rules)
        self.is_eager = is_eager

    def list_steps(self, at: At, steps: cython.pointer[Step]) -> cython.int:
        kept: cython.int = 0
        index: cython.int
        for index in range(FreeCell.list_steps(self, at, steps)):
            steps[kept] = steps[index]
            kept += is_worth_trying(self, at, steps[index].move)
        return kept

    def fingerprint(self, at: At, before: At, move: Move) -> Word:
        """A coarse one takes all that transfers lead to for one, except on the way to a card."""
        if self.is_coarse and not uncovered_by_transfer(before, move):
            return coarse_fingerprint(at, self.shape.columns, self.twins_by)
        return blind_fingerprint(at, self.shape.columns, self.twins_by)


@cython.cfunc
@cython.nogil
@cython.inline
def is_to_parent(at: At, move: Move) -> cython.bint:
    return source_of(move) < CELL and target_of(move) < CELL and at.columns[target_of(move)] != 0


@cython.cfunc
@cython.nogil
@cython.inline
def uncovered_by_transfer(at: At, move: Move) -> Cards:
    """The rest of the run that a transfer leaves behind; nothing for any other move."""
    if not is_to_parent(at, move):
        return 0
    return run_of(at.columns[source_of(move)]) & ~below_rank(rank_of(card_of(move)) + 1)


@cython.cfunc
@cython.nogil
@cython.inline
def is_worth_trying(game: StreamlinedFreeCell, at: At, move: Move) -> cython.bint:
    if not is_to_parent(at, move):
        return True
    rest: Cards = uncovered_by_transfer(at, move)
    if not segment_of(at.columns[source_of(move)]) and not game.shape.fillers:
        return rest & game.ready != 0  # emptying the column would gain nothing
    if not rest:
        return True
    movable: Cards = ALL_CARDS if at.free_cells else game.fitting
    if at.empty_columns and segment_of(at.columns[source_of(move)]):
        movable |= game.shape.fillers
    return rest & (game.ready | (bit(highest(rest)) & movable)) != 0
