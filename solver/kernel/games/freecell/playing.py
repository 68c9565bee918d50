"""Playing a step of FreeCell or a relative: its lifts, its move, and the forced moves after it.

`lifts.pxd`, `safe_moves.pxd` and `drops.pxd` each say why no win is lost.
"""

from dataclasses import replace

import cython
from cython.cimports.fcq.solver.kernel.core.cards import Cards, add, below_rank, bit, first, highest, lowest
from cython.cimports.fcq.solver.kernel.core.cards import next_up, parents_of, rank_of, remove
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, Move, card_of, source_of, target_of
from cython.cimports.fcq.solver.kernel.core.position import At, Shape, columns_with, freecell_shape, put
from cython.cimports.fcq.solver.kernel.core.position import run_size, take
from cython.cimports.fcq.solver.kernel.games.freecell.drops import droppable
from cython.cimports.fcq.solver.kernel.games.freecell.safe_moves import safe_cards
from cython.cimports.fcq.solver.kernel.games.game import Game

from fcq.solver.model.rules import FREECELL, Rules


class FreeCellPlay(Game):
    has_freecell_shape: bool
    makes_drops: bool
    is_eager: bool  # whether every card that can go home does, which may lose a win
    has_doubts: bool  # whether `in_doubt` is worth asking

    def __init__(self, rules: Rules) -> None:
        Game.__init__(self, rules)
        self.has_freecell_shape = replace(rules, game=FREECELL.game, cells=FREECELL.cells) == FREECELL
        self.makes_drops, self.twins_by = True, self.shape.built_by

    def play(self, at: At, move: Move) -> None:
        card: cython.int = card_of(move)
        source: cython.int = source_of(move)
        target: cython.int = target_of(move)
        if target == CELL and source != HOME:
            lift(self, at, source, rank_of(card) + 1)
        else:
            if target < CELL:
                lift(self, at, target, rank_of(card) + 1)
            elif source < CELL:
                lift(self, at, source, rank_of(card))
            self.move_cards(at, card, source, target)
        FreeCellPlay.settle(self, at)

    def settle(self, at: At) -> None:
        if self.has_freecell_shape:
            settle_cards(self, at, freecell_shape())
        else:
            settle_cards(self, at, self.shape)

    def in_doubt(self, at: At) -> Cards:
        """The cards that may be others than they seem, so that they are never forced home."""
        return 0


@cython.cfunc
@cython.nogil
@cython.inline
def settle_cards(game: FreeCellPlay, at: At, shape: Shape) -> cython.void:
    while True:
        in_reach: Cards = at.tops.once | at.cells.once
        if in_reach & next_up(at.home.twice):
            going: Cards = in_reach & (next_up(at.home.twice) if game.is_eager else safe_cards(at, shape))
            if going and game.has_doubts:
                going &= ~game.in_doubt(at)
            if going:
                send_home(game, at, first(going), shape)
                continue
        dropping: Cards = droppable(at, shape.built_by)
        if not dropping or not game.makes_drops:
            return
        drop(game, at, highest(dropping), shape)


@cython.cfunc
@cython.nogil
@cython.inline
def column_topped_by(at: At, card: Cards, shape: Shape) -> cython.int:
    """Of two such columns the choice goes by their cards, so that the order of columns never matters."""
    if shape.decks == 1:
        return lowest(columns_with(at, card, shape.columns))
    column: cython.int
    found: cython.int = -1
    for column in range(shape.columns):
        if first(at.columns[column]) == card and (found < 0 or at.columns[column] > at.columns[found]):
            found = column
    return found


@cython.cfunc
@cython.nogil
@cython.inline
def lift(game: Game, at: At, column: cython.int, rank: cython.int) -> cython.void:
    """Move the cards of a column's run that are below a rank to the cells."""
    cards: Cards = at.columns[column] & below_rank(rank)
    if cards:
        take(at, column, cards, game.segments)
        add(cython.address(at.cells), cards)
        at.free_cells -= run_size(cards)
        while game.is_recording and cards:
            game.recorder.note(lowest(cards), 1, column, CELL)
            cards &= cards - 1


@cython.cfunc
@cython.nogil
@cython.inline
def send_home(game: Game, at: At, card: Cards, shape: Shape) -> cython.void:
    source: cython.int = CELL
    if at.cells.once & card:
        remove(cython.address(at.cells), card)
        at.free_cells += 1
    else:
        source = column_topped_by(at, card, shape)
        take(at, source, card, game.segments)
    add(cython.address(at.home), card)
    if game.is_recording:
        game.recorder.note(lowest(card), 1, source, HOME)


@cython.cfunc
@cython.nogil
@cython.inline
def drop(game: Game, at: At, card: cython.int, shape: Shape) -> cython.void:
    column: cython.int = column_topped_by(at, first(at.tops.once & parents_of(card, shape.built_by)), shape)
    remove(cython.address(at.cells), bit(card))
    at.free_cells += 1
    put(at, column, bit(card))
    if game.is_recording:
        game.recorder.note(card, 1, CELL, column)
