"""Simple Simon's moves and score. No move is known to be safe, so every legal one is a step of its own.

A seam is where two cards of a run differ in suit; the seams cut it into pieces.
"""

from collections.abc import Mapping

import cython
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS, HEARTS, KING, RANK_BITS, Cards, Word
from cython.cimports.fcq.solver.kernel.core.cards import below_rank, bit, children, count, first, highest
from cython.cimports.fcq.solver.kernel.core.cards import lowest, parents, rank_of
from cython.cimports.fcq.solver.kernel.core.features import Features, digit, entry, flag, flags, no_features
from cython.cimports.fcq.solver.kernel.core.features import score_of
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, Move, Step, card_of, move_of, source_of
from cython.cimports.fcq.solver.kernel.core.moves import target_of
from cython.cimports.fcq.solver.kernel.core.position import At, columns_with, run_of, run_size, segment_of
from cython.cimports.fcq.solver.kernel.games.game import Game, Policy
from cython.cimports.libc.stdint import uint8_t

from fcq.solver.model.rules import Rules

# The tables.
STAGE = cython.declare(cython.int, 1)
RANK = cython.declare(cython.int, 2)
UNCOVERED = cython.declare(cython.int, 3)
NEXT_DOWN = cython.declare(cython.int, 4)
COVERED = cython.declare(cython.int, 5)
RIVALS = cython.declare(cython.int, 6)
CELL_OR_HOME = cython.declare(cython.int, 7)


class SimonWeights:
    def __init__(self, weights: Mapping[str, int], cells: int) -> None:
        # A card that lies out of sequence.
        self.segment = weights["segment"]
        self.segment_rank = weights["segment_rank"]
        self.climbs = weights["climbs"]
        self.climbs_by = weights["climbs_by"]
        self.buries_parent = weights["buries_parent"]
        self.buries_own_parent = weights["buries_own_parent"]
        self.deep = weights["deep"]
        # A run.
        self.seam = weights["seam"]
        self.seam_over_segment = weights["seam_over_segment"]
        self.card = weights["card"]
        self.card_over_many = weights["card_over_many"]
        self.column = weights["column"]
        self.column_rank = weights["column_rank"]
        self.column_card = weights["column_card"]
        self.top_rank = weights["top_rank"]
        self.top_ace = weights["top_ace"]
        # The position as a whole.
        self.no_column = weights["no_column"]
        self.one_column = weights["one_column"]
        self.two_columns = weights["two_columns"]
        self.in_cell = weights["in_cell"] if cells else 0
        self.mobile = weights["mobile"]
        self.joinable = weights["joinable"]
        self.tops = weights["tops"]
        # The move itself, and what it uncovers.
        self.breaks_suit = weights["breaks_suit"]
        self.splits = weights["splits"]
        self.joins_suit = weights["joins_suit"]
        self.to_column = weights["to_column"]
        self.to_home = weights["to_home"]
        self.frees_mobile = weights["frees_mobile"]
        self.frees_for_run = weights["frees_for_run"]
        self.frees_for_suit = weights["frees_for_suit"]


class Simon(Game):
    weights: SimonWeights
    cover_cost: list[int]  # of a column whose run lies on this segment, less the run
    costs: list[int]  # of each column of the position in hand
    bases: Cards  # of its runs
    heads: Cards  # of its top pieces
    end: cython.pointer[Step]

    def use_weights(self, weights: object) -> cython.int:
        self.weights = cython.cast(SimonWeights, weights, typecheck=True)
        self.weigh_segments()
        return 0

    def weigh_segments(self) -> None:
        w: SimonWeights = self.weights
        self.cover_cost[0] = w.column
        segment: cython.int
        for segment in range(1, self.segment_count):
            word: Word = self.segments[segment].word
            cover: cython.int = self.segments[segment].cover
            climb: cython.int = rank_of(cover) - rank_of(lowest(word))
            self.cover_cost[segment] = (
                run_cost(self, w, word)
                + w.segment
                + rank_of(cover) * w.segment_rank
                + self.segments[segment].height * w.deep
                + (climb >= 0) * (w.climbs + climb * w.climbs_by)
                + (self.segments[segment].cards & parents(bit(cover), self.shape.built_by) != 0)
                * w.buries_parent
                + (self.segments[segment].cards & bit(cover + 4) != 0) * w.buries_own_parent
            )

    def estimate(self, at: At) -> cython.int:
        return evaluate(self, self.weights, at) + room_cost(self.weights, at.empty_columns)

    def list_steps(self, at: At, steps: cython.pointer[Step]) -> cython.int:
        cost: cython.int = evaluate(self, self.weights, at)
        column: cython.int
        self.end = steps
        for column in range(self.shape.columns):
            list_from_column(self, self.weights, at, column, cost - self.costs[column])
        cards: Cards = at.cells.once
        while cards:
            list_targets(
                self, self.weights, at, first(cards), CELL, cost - self.weights.in_cell, at.empty_columns
            )
            cards &= cards - 1
        return self.end - steps

    def play(self, at: At, move: Move) -> None:
        self.move_cards(at, card_of(move), source_of(move), target_of(move))


@cython.cfunc
@cython.nogil
@cython.inline
def piece_heads(run: Cards) -> Cards:
    return run & ~(run >> 4)


@cython.cfunc
@cython.nogil
@cython.inline
def run_cost(game: Simon, w: SimonWeights, word: Word) -> cython.int:
    run: Cards = run_of(word)
    segment: cython.int = segment_of(word)
    seams: cython.int = count(piece_heads(run)) - 1
    cost: cython.int = game.cover_cost[segment] + seams * w.seam
    if segment:
        card_cost: cython.int = w.card + (game.segments[segment].height * w.card_over_many >> 2)
        return cost + seams * w.seam_over_segment + run_size(run) * card_cost
    return cost + (KING - rank_of(highest(run))) * w.column_rank + run_size(run) * w.column_card


@cython.cfunc
@cython.nogil
@cython.inline
def column_cost(game: Simon, w: SimonWeights, word: Word) -> cython.int:
    if not word:
        return 0
    top_rank: cython.int = rank_of(lowest(word))
    return run_cost(game, w, word) + top_rank * w.top_rank + (top_rank == 0) * w.top_ace


@cython.cfunc
@cython.nogil
@cython.inline
def evaluate(game: Simon, w: SimonWeights, at: At) -> cython.int:
    """Note what the moves from a position need to know, and give its cost, less that of its room."""
    cost: cython.int = (game.cell_count - at.free_cells) * w.in_cell
    game.bases = game.heads = 0
    column: cython.int
    for column in range(game.shape.columns):
        run: Cards = run_of(at.columns[column])
        game.costs[column] = column_cost(game, w, at.columns[column])
        cost += game.costs[column]
        if run:
            game.bases |= bit(highest(run))
            game.heads |= first(piece_heads(run))
    fitting: Cards = children(at.tops.once, game.shape.built_by)
    cost += count(game.bases & game.heads & fitting) * w.mobile
    cost += count(game.heads & at.tops.once >> 4) * w.joinable + count(fitting) * w.tops // 4
    return cost


@cython.cfunc
@cython.nogil
@cython.inline
def room_cost(w: SimonWeights, empty: cython.int) -> cython.int:
    return (empty == 0) * w.no_column + (empty == 1) * w.one_column + (empty == 2) * w.two_columns


@cython.cfunc
@cython.nogil
@cython.inline
def most_pieces(game: Simon, empty_columns: cython.int) -> cython.int:
    if game.shape.unlimited:
        return KING + 1
    return 1 << (empty_columns if game.shape.fillers == ALL_CARDS else 0)


@cython.cfunc
@cython.nogil
@cython.inline
def offer(
    game: Simon, cards: Cards, source: cython.int, target: cython.int, score: cython.int
) -> cython.void:
    game.end.move, game.end.score = move_of(highest(cards), source, target), score
    game.end += 1


@cython.cfunc
@cython.nogil
@cython.inline
def list_from_column(
    game: Simon, w: SimonWeights, at: At, source: cython.int, cost: cython.int
) -> cython.void:
    word: Word = at.columns[source]
    fitting: Cards = children(at.tops.once, game.shape.built_by)
    candidates: Cards = run_of(word) & (fitting | (game.shape.fillers if at.empty_columns else 0))
    candidates |= first(word) if at.free_cells else 0
    is_finished: cython.bint = word != 0 and run_of(word) == HEARTS << (lowest(word) & 3)
    if is_finished:
        candidates |= bit(highest(run_of(word)))
    while candidates:
        card: Cards = first(candidates)
        candidates ^= card
        cards: Cards = word & below_rank(rank_of(lowest(card)) + 1)
        if count(piece_heads(cards)) > most_pieces(game, at.empty_columns):
            return
        rest: Word = word ^ cards
        left: cython.int = cost
        if run_of(rest):
            left += w.breaks_suit if rest & card << 4 else w.splits
        else:
            rest = game.segments[segment_of(word)].word
            left += (first(piece_heads(run_of(rest))) & fitting != 0) * w.frees_mobile
        left += column_cost(game, w, rest) + (first(rest) >> 4 & game.heads & ~card != 0) * w.frees_for_suit
        left += (children(first(rest), game.shape.built_by) & game.bases & game.heads != 0) * w.frees_for_run
        empty: cython.int = at.empty_columns + (rest == 0)
        list_targets(game, w, at, cards, source, left, empty)
        if cards == card and at.free_cells:
            offer(game, cards, source, CELL, left + w.in_cell + room_cost(w, empty))
        if is_finished and cards == run_of(word):
            offer(game, cards, source, HOME, left + w.to_home + room_cost(w, empty))


@cython.cfunc
@cython.nogil
@cython.inline
def list_targets(
    game: Simon,
    w: SimonWeights,
    at: At,
    cards: Cards,
    source: cython.int,
    left: cython.int,
    empty: cython.int,
) -> cython.void:
    head: Cards = bit(highest(cards))
    wanted: Cards = parents(head, game.shape.built_by)
    targets: Word = columns_with(at, wanted & at.tops.once, game.shape.columns)
    # One empty column is as good as another, and as the one that the cards would leave.
    if (
        empty == at.empty_columns > 0
        and head & game.shape.fillers
        and count(piece_heads(cards)) <= most_pieces(game, empty - 1)
    ):
        targets |= first(~columns_with(at, ALL_CARDS, game.shape.columns))
    while targets:
        target: cython.int = lowest(targets)
        targets &= targets - 1
        word: Word = at.columns[target]
        if first(word) & wanted and target != source:
            score: cython.int = left - game.costs[target] + column_cost(game, w, word | cards)
            offer(
                game,
                cards,
                source,
                target,
                score + (word & head << 4 != 0) * w.joins_suit + room_cost(w, empty),
            )
        elif not word:
            offer(
                game,
                cards,
                source,
                target,
                left + column_cost(game, w, cards) + w.to_column + room_cost(w, empty - 1),
            )


class LikelySimon(Simon):
    """Simple Simon for the quick search: a policy corrects the score of each move."""

    def __init__(self, rules: Rules, policy: Policy, weights: SimonWeights) -> None:
        Simon.__init__(self, rules)
        self.policy, self.weights = policy, weights

    def set_up(self, board: cython.pointer[cython.const[uint8_t]]) -> None:
        Simon.set_up(self, board)
        self.weigh_segments()

    def list_steps(self, at: At, steps: cython.pointer[Step]) -> cython.int:
        size: cython.int = Simon.list_steps(self, at, steps)
        index: cython.int
        for index in range(size):
            features: Features = features_of(self, at, steps[index].move)
            steps[index].score += score_of(self.policy.weights, features)
            if self.policy.is_learning:
                self.policy.noted[index] = features
        return size


@cython.cfunc
@cython.nogil
@cython.inline
def features_of(game: LikelySimon, at: At, move: Move) -> Features:
    f: Features = no_features()
    if source_of(move) >= CELL or target_of(move) >= CELL:
        f.entries[0] = entry(CELL_OR_HOME, outside_columns(game, at, move))
        return f
    source: Word = at.columns[source_of(move)]
    target: Word = at.columns[target_of(move)]
    card: Cards = bit(card_of(move))
    moving: Cards = source & (2 * card - 1)
    rest: Cards = run_of(source ^ moving)
    uncovered: Word = source ^ moving if rest else game.segments[segment_of(source)].word
    next_down: Word = game.segments[segment_of(uncovered)].word
    leaving: cython.int = 2 + (rest & card << RANK_BITS != 0) if rest else segment_of(source) != 0
    landing: cython.int = (target != 0) + (target & card << RANK_BITS != 0)
    kind: cython.int = digit(leaving * 3 + landing, at.empty_columns, 3)

    f.entries[0] = entry(STAGE, digit(digit(kind, at.segments_left // 4, 10), pieces(moving) - 1, 3))
    f.entries[1] = entry(RANK, digit(digit(kind, rank_of(card_of(move)), KING + 1), count(moving) // 2, 4))
    f.entries[2] = entry(UNCOVERED, digit(kind * 16 + prospects(game, at, uncovered), pieces(uncovered), 3))
    number: cython.int = flag(prospects(game, at, next_down), prospects(game, at, uncovered) >> 2)
    f.entries[3] = entry(NEXT_DOWN, digit(digit(number, leaving, 4), height(game, uncovered), 8))
    number = digit(landing * 16 + prospects(game, at, target), pieces(target), 4)
    f.entries[4] = entry(COVERED, digit(number, height(game, target), 8))
    guests: Cards = children(first(moving), game.shape.built_by)
    rivals: Cards = children(first(target), game.shape.built_by) & ~card
    number = flags(
        guests & game.bases, first(moving) >> RANK_BITS & game.heads, rivals & game.bases, rivals & game.heads
    )
    f.entries[5] = entry(RIVALS, flag(kind * 16 + number, card << RANK_BITS & at.tops.once))
    return f


@cython.cfunc
@cython.nogil
def outside_columns(game: LikelySimon, at: At, move: Move) -> cython.int:
    """The one feature of a move to a cell, from one, or to the foundations."""
    card: Cards = bit(card_of(move))
    if target_of(move) == HOME:
        return 0
    if target_of(move) == CELL:
        source: Word = at.columns[source_of(move)]
        is_alone: cython.bint = run_of(source) == card
        uncovered: Word = game.segments[segment_of(source)].word if is_alone else source ^ card
        number: cython.int = (1 + is_alone) * 16 + prospects(game, at, uncovered)
    else:
        target: Word = at.columns[target_of(move)]
        number = flag(flag(12, target), target & card << RANK_BITS)
    return digit(digit(number, at.free_cells, 3), at.empty_columns, 3)


@cython.cfunc
@cython.nogil
@cython.inline
def prospects(game: LikelySimon, at: At, column: Word) -> cython.int:
    """Whether a column's run fits on a top card, and in suit; and whether a run fits on it, and in suit."""
    base: Cards = bit(highest(run_of(column) | 1)) & column
    return flags(
        base & children(at.tops.once, game.shape.built_by),
        base << RANK_BITS & at.tops.once,
        children(first(column), game.shape.built_by) & game.bases,
        first(column) >> RANK_BITS & game.heads,
    )


@cython.cfunc
@cython.nogil
@cython.inline
def pieces(column: Word) -> cython.int:
    return count(run_of(column) & ~(run_of(column) >> RANK_BITS))


@cython.cfunc
@cython.nogil
@cython.inline
def height(game: LikelySimon, column: Word) -> cython.int:
    """How many cards lie under a column's run."""
    return game.segments[segment_of(column)].height
