"""A relaxation: an easier game with far fewer positions. If it is lost, so is the real one.

Twins are cards that build alike: the red sevens, or all sevens when building by rank. A card is loose if it
is in a cell or a column's run, unless it still covers the segment that it was dealt onto. In a relaxation,
loose twins that are not pinned may trade places at any time. So a position stands for a class: all those
that trades lead to. With every card pinned, it is the real game.

Why no real win is lost, so that a class with no line to a win holds only lost positions:

1. Steps. Twins build alike, so a step of one member of a class is a step of all, and leads to members of one
   class. Only the foundations tell twins apart: a card that is ready may lie wherever a twin of it does, so
   each such place gives one more step. All members have the same foundations, so each can take back the
   same cards, which are then loose.
2. Drops can be undone, in each member alike.
3. A safe card goes home at once only if it is not in doubt. Then it has the same place in every member, and
   `safe_moves.pxd` holds for each. If it may be its twin, sending it home is just a step among the others.

The measure is work, as `lifts.pxd` defines it; a class has the least of its members'. By 1, the step that
lowers that member's work is a step of the class, and by 2 and 3 what follows it adds none. So a class that
can be won has a step to one with less work, and such steps end in a win.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import (
    Cards,
    Word,
    add,
    bit,
    first,
    lowest,
    rank_of,
    remove,
    twins,
)
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, Move, Step, card_of, move_of, source_of
from cython.cimports.fcq.solver.kernel.core.position import At, loose_run
from cython.cimports.fcq.solver.kernel.games.freecell.lifts import lifts_to_uncover
from cython.cimports.fcq.solver.kernel.games.freecell.scoring import (
    cost_at_home,
    cost_of_leaving,
    cost_of_leaving_cell,
    cost_of_room,
)
from cython.cimports.fcq.solver.kernel.games.freecell.steps import FreeCell
from cython.cimports.fcq.solver.kernel.games.freecell.weights import FreeCellWeights

from fcq.solver.model.rules import Rules

TWIN_SHIFT = cython.declare(cython.int, 24)  # a move's last byte is one more than the twin to trade with


class Relaxation(FreeCell):
    pinned: Cards

    def __init__(self, rules: Rules, pinned: int = 0) -> None:
        FreeCell.__init__(self, rules)
        self.has_doubts, self.pinned = True, pinned

    def in_doubt(self, at: At) -> Cards:
        loose: Cards = at.cells.once
        column: cython.int
        for column in range(self.shape.columns):
            loose |= loose_run(at.columns[column], self.segments)
        loose &= ~self.pinned
        return loose & twins(loose, self.shape.built_by)

    def list_steps(self, at: At, steps: cython.pointer[Step]) -> cython.int:
        end: cython.pointer[Step] = steps + FreeCell.list_steps(self, at, steps)
        if not self.ready & (self.in_runs | at.cells.once):
            return end - steps
        doubt: Cards = Relaxation.in_doubt(self, at)
        wanted: Cards = self.ready & doubt
        while wanted:
            card: cython.int = lowest(wanted)
            wanted &= wanted - 1
            others: Cards = twins(bit(card), self.shape.built_by) & doubt
            while others:
                end = list_as_twin(self, self.weights, at, end, card, lowest(others))
                others &= others - 1
        return end - steps

    def play(self, at: At, move: Move) -> None:
        if move >> TWIN_SHIFT:
            card: cython.int = card_of(move)
            trade(at, card, lowest(places_of(self, at, card)), (move >> TWIN_SHIFT) - 1, source_of(move))
        FreeCell.play(self, at, move & (bit(TWIN_SHIFT) - 1))


@cython.cfunc
@cython.nogil
@cython.inline
def places_of(game: Relaxation, at: At, card: cython.int) -> Word:
    """A bit for each column where a card is loose, and for the cells."""
    places: Word = (at.cells.once >> card & 1) << CELL
    column: cython.int
    for column in range(game.shape.columns):
        places |= (loose_run(at.columns[column], game.segments) >> card & 1) << column
    return places


@cython.cfunc
@cython.nogil
@cython.inline
def list_as_twin(
    game: Relaxation,
    w: FreeCellWeights,
    at: At,
    end: cython.pointer[Step],
    card: cython.int,
    twin: cython.int,
) -> cython.pointer[Step]:
    """The steps that send a card home from where its twin lies."""
    sources: Word = places_of(game, at, twin) & ~places_of(game, at, card)
    while sources:
        source: cython.int = lowest(sources)
        sources &= sources - 1
        free: cython.int = at.free_cells + 1
        empty: cython.int = at.empty_columns
        change: cython.int = cost_of_leaving_cell(w, card)
        if source != CELL:
            free = at.free_cells - lifts_to_uncover(at.columns[source], rank_of(card))
            empty += at.columns[source] < bit(twin + 1)
            change = cost_of_leaving(game, w, at, source, twin)
        if free >= 0:
            change += cost_at_home(game, w, at, card) + cost_of_room(game, w, free, empty)
            end[0].move, end[0].score = (
                move_of(card, source, HOME) | ((twin + 1) << TWIN_SHIFT),
                game.cost + change,
            )
            end += 1
    return end


@cython.cfunc
@cython.nogil
@cython.inline
def trade(
    at: At, card: cython.int, place: cython.int, twin: cython.int, twins_place: cython.int
) -> cython.void:
    exchange(at, place, bit(card), bit(twin))
    exchange(at, twins_place, bit(twin), bit(card))
    # Only now, since a bag cannot hold the third copy that two decks would show in between.
    count_top(at, place)
    count_top(at, twins_place)


@cython.cfunc
@cython.nogil
@cython.inline
def exchange(at: At, place: cython.int, leaving: Cards, coming: Cards) -> cython.void:
    """Put one card in place of another. A column's top card is left uncounted."""
    if place == CELL:
        remove(cython.address(at.cells), leaving)
        add(cython.address(at.cells), coming)
        return
    remove(cython.address(at.tops), first(at.columns[place]))
    at.columns[place] ^= leaving | coming


@cython.cfunc
@cython.nogil
@cython.inline
def count_top(at: At, place: cython.int) -> cython.void:
    if place != CELL:
        add(cython.address(at.tops), first(at.columns[place]))
