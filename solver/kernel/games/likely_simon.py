"""Simple Simon for the quick search: a policy corrects the score of each move."""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import (
    KING,
    RANK_BITS,
    Cards,
    Word,
    bit,
    children,
    count,
    first,
    highest,
    rank_of,
)
from cython.cimports.fcq.solver.kernel.core.features import (
    Features,
    digit,
    entry,
    flag,
    flags,
    no_features,
    score_of,
)
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, Move, Step, card_of, source_of, target_of
from cython.cimports.fcq.solver.kernel.core.position import At, run_of, segment_of
from cython.cimports.fcq.solver.kernel.games.policy import Policy
from cython.cimports.fcq.solver.kernel.games.simon import Simon, SimonWeights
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


class LikelySimon(Simon):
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
