"""The steps of a shortest win. A dig is one move, with the lifts that clear its source and its target.

A lift is a move to a cell. Take any shortest win, and a lift in it that does not empty its column.

1. If the next move is neither from that column nor to it, the two can trade places: the move then has one
   more free cell. It cannot be a move of the lifted card, or going there at once would have been shorter.
2. If the next move takes what is left of the lifted card's run to a column, the lift can follow it there. The
   run is then a card longer, and there is a cell more to move it with.

Put off every lift for as long as these allow. The win is no longer, and consists of digs and of lifts that
empty a column. So no position need be stored in which a card waits in a cell for no reason.

Taking a card back costs two moves, since it must go home again. One that goes to a cell is no lift.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import (
    ALL_CARDS,
    DECK_SIZE,
    Cards,
    Word,
    bit,
    children,
    first,
    highest,
    lowest,
    next_up,
    parents_of,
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
    Shape,
    freecell_shape,
    longest_run,
    run_of,
    segment_of,
    size_from,
    top_cards,
)
from cython.cimports.fcq.solver.kernel.games.freecell.playing import FreeCellPlay
from cython.cimports.fcq.solver.kernel.games.freecell.safe_moves import returning_cards
from cython.cimports.fcq.solver.kernel.games.freecell.structs import Digging, Face

from fcq.solver.model.rules import Rules

# A move's last byte counts the lifts.
SOURCE_SHIFT = cython.declare(cython.int, 24)
TARGET_SHIFT = cython.declare(cython.int, 28)
LIFT_MASK = cython.declare(cython.int, 15)


class DiggingFreeCell(FreeCellPlay):
    faces: cython.pointer[Face]
    face_with: list[cython.pointer[Face]]  # for each card that shows

    def __init__(self, rules: Rules) -> None:
        FreeCellPlay.__init__(self, rules)
        self.makes_drops = False

    def list_steps(self, at: At, steps: cython.pointer[Step]) -> cython.int:
        """The cheapest come first, so that a win is recalled at its shortest."""
        size: cython.int = self.list_costed(at, steps, ALL_CARDS, DECK_SIZE)
        index: cython.int
        for index in range(1, size):
            while index and steps[index - 1].score > steps[index].score:
                steps[index - 1], steps[index] = steps[index], steps[index - 1]
                index -= 1
        return size

    def list_costed(
        self, at: At, steps: cython.pointer[Step], gaining: Cards, spare: cython.int
    ) -> cython.int:
        storage = cython.declare(Digging)
        storage.at, storage.end, storage.gaining, storage.spare = at, steps, gaining, spare
        if self.has_freecell_shape:
            list_digs(self, cython.address(storage), freecell_shape())
        else:
            list_digs(self, cython.address(storage), self.shape)
        return storage.end - steps

    def play(self, at: At, move: Move) -> None:
        plain: Move = move & (bit(SOURCE_SHIFT) - 1)
        lift(self, at, source_of(plain), move >> SOURCE_SHIFT & LIFT_MASK)
        lift(self, at, target_of(plain), move >> TARGET_SHIFT)
        self.move_cards(at, card_of(plain), source_of(plain), target_of(plain))
        self.settle(at)


@cython.cfunc
@cython.nogil
@cython.inline
def lift(game: DiggingFreeCell, at: At, column: cython.int, lifts: cython.int) -> cython.void:
    for _ in range(lifts):
        game.move_cards(at, lowest(at.columns[column]), column, CELL)


@cython.cfunc
@cython.nogil
@cython.inline
def list_digs(game: DiggingFreeCell, digging: cython.pointer[Digging], shape: Shape) -> cython.void:
    at: At = digging[0].at
    ready: Cards = next_up(at.home.once) | next_up(at.home.twice)
    digging[0].showing = 0
    end: cython.pointer[Face] = game.faces
    column: cython.int
    for column in range(shape.columns):
        if at.columns[column]:
            end = uncover(game, digging, column, end)
        else:
            digging[0].empty_column = column

    offer(digging, at.cells.once & ready, move_of(0, CELL, HOME), 0)
    returning: Cards = returning_cards(at, shape)
    offer(digging, returning if at.free_cells else 0, move_of(0, HOME, CELL), 2)
    if at.empty_columns:
        cards: Cards = at.cells.once & shape.fillers & movable(digging, 0)
        offer(digging, cards, move_of(0, CELL, digging[0].empty_column), 1)
        offer(digging, returning & shape.fillers, move_of(0, HOME, digging[0].empty_column), 2)
    face: cython.pointer[Face] = game.faces
    while face != end:
        top: Cards = first(face[0].word)
        lifts: cython.uint = face[0].lifts
        offer(digging, top & ready, move_of(0, face[0].column, HOME) | lifts << SOURCE_SHIFT, lifts)
        cards = face[0].in_cells & children(top, shape.built_by) & movable(digging, face[0].waste)
        offer(digging, cards, move_of(0, CELL, face[0].column) | lifts << TARGET_SHIFT, lifts + 1)
        cards = returning & children(top, shape.built_by)
        offer(digging, cards, move_of(0, HOME, face[0].column) | lifts << TARGET_SHIFT, lifts + 2)
        if face[0].has_whole_run:
            list_builds(game, digging, face, shape)
        face += 1


@cython.cfunc
@cython.nogil
@cython.inline
def uncover(
    game: DiggingFreeCell, digging: cython.pointer[Digging], column: cython.int, face: cython.pointer[Face]
) -> cython.pointer[Face]:
    """Note a column's faces, and list the lifts that empty it."""
    word: Word = digging[0].at.columns[column]
    in_cells: Cards = digging[0].at.cells.once
    last_lifted: Cards = 0  # which it would be idle to put back
    lifts: cython.uint = 0
    waste: cython.int = 0
    has_whole_run: cython.bint = True
    while True:
        top: Cards = first(word)
        face[0].word, face[0].in_cells, face[0].has_whole_run = word, in_cells, has_whole_run
        face[0].column, face[0].lifts, face[0].waste = column, lifts, waste
        face[0].other = game.face_with[lowest(top)] if digging[0].showing & top else cython.NULL
        game.face_with[lowest(top)] = face
        digging[0].showing |= top
        face += 1

        waste += not digging[0].gaining & top
        if lifts == digging[0].at.free_cells or waste > digging[0].spare:
            return face
        has_whole_run = run_of(word) == top
        word = game.segments[segment_of(word)].word if has_whole_run else word ^ top
        if not word:
            offer(digging, top, move_of(0, column, CELL) | lifts << SOURCE_SHIFT, lifts + 1)
            return face
        in_cells, last_lifted = in_cells | last_lifted, top
        lifts += 1


@cython.cfunc
@cython.nogil
@cython.inline
def list_builds(
    game: DiggingFreeCell, digging: cython.pointer[Digging], source: cython.pointer[Face], shape: Shape
) -> cython.void:
    """The moves from one face to other columns."""
    word: Word = source[0].word
    free: cython.int = digging[0].at.free_cells - source[0].lifts
    empty: cython.int = digging[0].at.empty_columns
    lifts: Move = source[0].lifts << SOURCE_SHIFT
    cards: Cards = run_of(word) & movable(digging, source[0].waste)
    if empty:
        whole_column: Cards = 0 if segment_of(word) else bit(highest(word))
        fillers: Cards = top_cards(word, longest_run(shape, free, empty - 1)) & shape.fillers & ~whole_column
        move: Move = move_of(0, source[0].column, digging[0].empty_column) | lifts
        offer(digging, cards & fillers, move, source[0].lifts + 1)

    cards &= children(digging[0].showing, shape.built_by)
    while cards:
        card: cython.int = lowest(cards)
        cards &= cards - 1
        wanted: Cards = parents_of(card, shape.built_by) & digging[0].showing
        while wanted:
            target: cython.pointer[Face] = game.face_with[lowest(wanted)]
            wanted &= wanted - 1
            while target != cython.NULL:
                left: cython.int = free - target[0].lifts
                if (
                    target[0].column != source[0].column
                    and left >= 0
                    and size_from(word, card) <= longest_run(shape, left, empty)
                ):
                    offer(
                        digging,
                        bit(card) & movable(digging, source[0].waste + target[0].waste),
                        move_of(0, source[0].column, target[0].column)
                        | lifts
                        | cython.cast(Move, target[0].lifts) << TARGET_SHIFT,
                        source[0].lifts + target[0].lifts + 1,
                    )
                target = target[0].other


@cython.cfunc
@cython.nogil
@cython.inline
def movable(digging: cython.pointer[Digging], waste: cython.int) -> Cards:
    """The cards that may move after so many wasted lifts."""
    if waste < digging[0].spare:
        return ALL_CARDS
    return digging[0].gaining if waste == digging[0].spare else 0


@cython.cfunc
@cython.nogil
@cython.inline
def offer(digging: cython.pointer[Digging], cards: Cards, move: Move, cost: cython.int) -> cython.void:
    """List that move of each of these cards."""
    while cards:
        digging[0].end[0].move, digging[0].end[0].score = move | lowest(cards), cost
        digging[0].end += 1
        cards &= cards - 1
