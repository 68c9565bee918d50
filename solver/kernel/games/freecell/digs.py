"""FreeCell for the searches in which every move counts."""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS, DECK_SIZE, Cards, Word, bit, children
from cython.cimports.fcq.solver.kernel.core.cards import first, highest, lowest, next_up, parents, parents_of
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, Move, Step, card_of, move_of, source_of
from cython.cimports.fcq.solver.kernel.core.moves import target_of
from cython.cimports.fcq.solver.kernel.core.position import At, Shape, columns_with, freecell_shape
from cython.cimports.fcq.solver.kernel.core.position import longest_run, run_of, segment_of, size_from
from cython.cimports.fcq.solver.kernel.core.position import top_cards
from cython.cimports.fcq.solver.kernel.games.freecell.evaluation import EvaluatedFreeCell
from cython.cimports.fcq.solver.kernel.games.freecell.playing import FreeCellPlay
from cython.cimports.fcq.solver.kernel.games.freecell.safe_moves import returning_cards
from cython.cimports.fcq.solver.kernel.games.freecell.structs import Digging, Face

from fcq.solver.model.rules import Rules

# A move's last byte counts the lifts.
SOURCE_SHIFT = cython.declare(cython.int, 24)
TARGET_SHIFT = cython.declare(cython.int, 28)
LIFT_MASK = cython.declare(cython.int, 15)


class SingleMoveFreeCell(EvaluatedFreeCell):
    """FreeCell and its relatives one move at a time, for searches in which every move counts.

    No card is dropped from a cell unasked, since that costs a move. Safe cards still go home at once, which
    `safe_moves.pxd` shows to cost none.
    """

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
        end.move = move_of(lowest(cards), source, target)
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


class DiggingFreeCell(FreeCellPlay):
    """The steps of a shortest win. A dig is one move, with the lifts that clear its source and its target.

    A lift is a move to a cell. Take any shortest win, and a lift in it that does not empty its column.

    1. If the next move is neither from that column nor to it, the two can trade places: the move then has one
       more free cell. It cannot be a move of the lifted card, or going there at once would have been shorter.
    2. If the next move takes what is left of the lifted card's run to a column, the lift can follow it there.
       The run is then a card longer, and there is a cell more to move it with.

    Put off every lift for as long as these allow. The win is no longer, and consists of digs and of lifts
    that empty a column. So no position need be stored in which a card waits in a cell for no reason.

    Taking a card back costs two moves, since it must go home again. One that goes to a cell is no lift.
    """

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
        bare: Move = move & (bit(SOURCE_SHIFT) - 1)
        lift(self, at, source_of(bare), move >> SOURCE_SHIFT & LIFT_MASK)
        lift(self, at, target_of(bare), move >> TARGET_SHIFT)
        self.move_cards(at, card_of(bare), source_of(bare), target_of(bare))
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
    at: At = digging.at
    ready: Cards = next_up(at.home.once) | next_up(at.home.twice)
    digging.showing = 0
    end: cython.pointer[Face] = game.faces
    column: cython.int
    for column in range(shape.columns):
        if at.columns[column]:
            end = uncover(game, digging, column, end)
        else:
            digging.empty_column = column

    offer(digging, at.cells.once & ready, move_of(0, CELL, HOME), 0)
    returning: Cards = returning_cards(at, shape)
    offer(digging, returning if at.free_cells else 0, move_of(0, HOME, CELL), 2)
    if at.empty_columns:
        cards: Cards = at.cells.once & shape.fillers & movable(digging, 0)
        offer(digging, cards, move_of(0, CELL, digging.empty_column), 1)
        offer(digging, returning & shape.fillers, move_of(0, HOME, digging.empty_column), 2)
    face: cython.pointer[Face] = game.faces
    while face != end:
        top: Cards = first(face.word)
        lifts: cython.uint = face.lifts
        offer(digging, top & ready, move_of(0, face.column, HOME) | lifts << SOURCE_SHIFT, lifts)
        cards = face.in_cells & children(top, shape.built_by) & movable(digging, face.waste)
        offer(digging, cards, move_of(0, CELL, face.column) | lifts << TARGET_SHIFT, lifts + 1)
        cards = returning & children(top, shape.built_by)
        offer(digging, cards, move_of(0, HOME, face.column) | lifts << TARGET_SHIFT, lifts + 2)
        if face.has_whole_run:
            list_dug_builds(game, digging, face, shape)
        face += 1


@cython.cfunc
@cython.nogil
@cython.inline
def uncover(
    game: DiggingFreeCell, digging: cython.pointer[Digging], column: cython.int, face: cython.pointer[Face]
) -> cython.pointer[Face]:
    """Note a column's faces, and list the lifts that empty it."""
    word: Word = digging.at.columns[column]
    in_cells: Cards = digging.at.cells.once
    last_lifted: Cards = 0  # which it would be idle to put back
    lifts: cython.uint = 0
    waste: cython.int = 0
    has_whole_run: cython.bint = True
    while True:
        top: Cards = first(word)
        face.word, face.in_cells, face.has_whole_run = word, in_cells, has_whole_run
        face.column, face.lifts, face.waste = column, lifts, waste
        face.other = game.face_with[lowest(top)] if digging.showing & top else cython.NULL
        game.face_with[lowest(top)] = face
        digging.showing |= top
        face += 1

        waste += not digging.gaining & top
        if lifts == digging.at.free_cells or waste > digging.spare:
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
def list_dug_builds(
    game: DiggingFreeCell, digging: cython.pointer[Digging], source: cython.pointer[Face], shape: Shape
) -> cython.void:
    """The moves from one face to other columns."""
    word: Word = source.word
    free: cython.int = digging.at.free_cells - source.lifts
    empty: cython.int = digging.at.empty_columns
    lifts: Move = source.lifts << SOURCE_SHIFT
    cards: Cards = run_of(word) & movable(digging, source.waste)
    if empty:
        whole_column: Cards = 0 if segment_of(word) else bit(highest(word))
        fillers: Cards = top_cards(word, longest_run(shape, free, empty - 1)) & shape.fillers & ~whole_column
        move: Move = move_of(0, source.column, digging.empty_column) | lifts
        offer(digging, cards & fillers, move, source.lifts + 1)

    cards &= children(digging.showing, shape.built_by)
    while cards:
        card: cython.int = lowest(cards)
        cards &= cards - 1
        wanted: Cards = parents_of(card, shape.built_by) & digging.showing
        while wanted:
            target: cython.pointer[Face] = game.face_with[lowest(wanted)]
            wanted &= wanted - 1
            while target != cython.NULL:
                left: cython.int = free - target.lifts
                if (
                    target.column != source.column
                    and left >= 0
                    and size_from(word, card) <= longest_run(shape, left, empty)
                ):
                    offer(
                        digging,
                        bit(card) & movable(digging, source.waste + target.waste),
                        move_of(0, source.column, target.column)
                        | lifts
                        | cython.cast(Move, target.lifts) << TARGET_SHIFT,
                        source.lifts + target.lifts + 1,
                    )
                target = target.other


@cython.cfunc
@cython.nogil
@cython.inline
def movable(digging: cython.pointer[Digging], waste: cython.int) -> Cards:
    """The cards that may move after so many wasted lifts."""
    if waste < digging.spare:
        return ALL_CARDS
    return digging.gaining if waste == digging.spare else 0


@cython.cfunc
@cython.nogil
@cython.inline
def offer(digging: cython.pointer[Digging], cards: Cards, move: Move, cost: cython.int) -> cython.void:
    """List that move of each of these cards."""
    while cards:
        digging.end.move, digging.end.score = move | lowest(cards), cost
        digging.end += 1
        cards &= cards - 1
