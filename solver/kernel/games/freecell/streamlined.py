"""FreeCell for searches that only look for wins. Its moves are real, but a win may need others.

A transfer moves cards from a parent to its twin. That leaves the same kinds of card on top, and so matters
only for the card that it uncovers. Most of a large search is transfers, so this game lists only those that
dig for a card which could move on.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import (
    ALL_CARDS,
    Cards,
    Word,
    below_rank,
    bit,
    highest,
    rank_of,
)
from cython.cimports.fcq.solver.kernel.core.hashing import blind_fingerprint, coarse_fingerprint
from cython.cimports.fcq.solver.kernel.core.moves import CELL, Move, Step, card_of, source_of, target_of
from cython.cimports.fcq.solver.kernel.core.position import At, run_of, segment_of
from cython.cimports.fcq.solver.kernel.games.freecell.steps import FreeCell

from fcq.solver.model.rules import Rules


class StreamlinedFreeCell(FreeCell):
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
