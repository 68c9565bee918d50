"""FreeCell and its relatives one move at a time, for searches in which every move counts.

No card is dropped from a cell unasked, since that costs a move. Safe cards still go home at once, which
`safe_moves.pxd` shows to cost none.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import (
    Cards,
    Word,
    bit,
    children,
    first,
    highest,
    lowest,
    next_up,
    parents,
)
from cython.cimports.fcq.solver.kernel.core.moves import (
    CELL,
    HOME,
    Move,
    Step,
    card_of,
    move_of,
    source_of,
    target_of,
)
from cython.cimports.fcq.solver.kernel.core.position import (
    At,
    columns_with,
    longest_run,
    run_of,
    segment_of,
    top_cards,
)
from cython.cimports.fcq.solver.kernel.games.freecell.evaluation import EvaluatedFreeCell
from cython.cimports.fcq.solver.kernel.games.freecell.safe_moves import returning_cards

from fcq.solver.model.rules import Rules


class SingleMoveFreeCell(EvaluatedFreeCell):
    def __init__(self, rules: Rules) -> None:
        EvaluatedFreeCell.__init__(self, rules)
        self.makes_drops = False

    def list_steps(self, at: At, steps: cython.pointer[Step]) -> cython.int:
        """Every legal move, without scores, but only one of those that differ by an empty cell or column."""
        longest: cython.int = longest_run(self.shape, at.free_cells, at.empty_columns)
        empty_column: cython.int = lowest(~columns_with(at, ~cython.cast(Cards, 0), self.shape.columns))
        fillers: Cards = self.shape.fillers if at.empty_columns else 0
        end: cython.pointer[Step] = steps + SingleMoveFreeCell.list_homeward(self, at, steps)
        end = list_each(end, at.cells.once & fillers, CELL, empty_column)
        end = list_builds(self, at, end, at.cells.once, CELL)
        returning: Cards = returning_cards(at, self.shape)
        if returning:
            end = list_each(end, returning if at.free_cells else 0, HOME, CELL)
            end = list_each(end, returning & fillers, HOME, empty_column)
            end = list_builds(self, at, end, returning, HOME)
        source: cython.int
        for source in range(self.shape.columns):
            word: Word = at.columns[source]
            if not word:
                continue
            end = list_each(end, first(word) if at.free_cells else 0, source, CELL)
            end = list_builds(self, at, end, top_cards(word, longest), source)
            if fillers:
                cards: Cards = top_cards(word, longest_run(self.shape, at.free_cells, at.empty_columns - 1))
                whole_column: Cards = 0 if segment_of(word) else bit(highest(run_of(word)))
                end = list_each(end, cards & fillers & ~whole_column, source, empty_column)
        return end - steps

    def list_homeward(self, at: At, steps: cython.pointer[Step]) -> cython.int:
        ready: Cards = next_up(at.home.once) | next_up(at.home.twice)
        end: cython.pointer[Step] = list_each(steps, at.cells.once & ready, CELL, HOME)
        sources: Word = columns_with(at, at.tops.once & ready, self.shape.columns)
        while sources:
            end = list_each(end, first(at.columns[lowest(sources)]) & ready, lowest(sources), HOME)
            sources &= sources - 1
        return end - steps

    def play(self, at: At, move: Move) -> None:
        self.move_cards(at, card_of(move), source_of(move), target_of(move))
        self.settle(at)


@cython.cfunc
@cython.nogil
@cython.inline
def list_each(
    end: cython.pointer[Step], cards: Cards, source: cython.int, target: cython.int
) -> cython.pointer[Step]:
    while cards:
        end[0].move = move_of(lowest(cards), source, target)
        end += 1
        cards &= cards - 1
    return end


@cython.cfunc
@cython.nogil
@cython.inline
def list_builds(
    game: SingleMoveFreeCell, at: At, end: cython.pointer[Step], cards: Cards, source: cython.int
) -> cython.pointer[Step]:
    cards &= children(at.tops.once, game.shape.built_by)
    while cards:
        wanted: Cards = parents(first(cards), game.shape.built_by) & at.tops.once
        targets: Word = columns_with(at, wanted, game.shape.columns)
        while targets:
            if first(at.columns[lowest(targets)]) & wanted:  # with two decks, it may hold the other copy
                end = list_each(end, first(cards), source, lowest(targets))
            targets &= targets - 1
        cards &= cards - 1
    return end
