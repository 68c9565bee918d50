"""The steps of FreeCell and its relatives, and the moves that are made without a choice.

A card in a cell is always dropped on an uncovered parent. That loses nothing, since the card can be
lifted straight back, and it makes one position of all those that differ only by such lifts. In
return a step may begin with the lifts that it needs: those that uncover the card that it moves or
the card that it lands on. Any other lift can as well be made later, as the step has no use for it.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.bits import (
    add,
    below_rank,
    bit,
    card_of,
    children,
    columns_with,
    first,
    freecell_shape,
    highest,
    lowest,
    next_up,
    parents_of,
    put,
    rank_of,
    remove,
    run_size,
    safe_cards,
    source_of,
    take,
    target_of,
)
from cython.cimports.fcq.solver.kernel.core.structs import CELL, HOME, At, Cards, Move, Shape
from cython.cimports.fcq.solver.kernel.games.game import Game


class FreeCellPlay(Game):
    def play(self, at: At, move: Move) -> None:
        card: cython.int = card_of(move)
        source: cython.int = source_of(move)
        target: cython.int = target_of(move)
        if target == CELL:
            lift(self, at, source, rank_of(card) + 1)
        else:
            if target != HOME:
                lift(self, at, target, rank_of(card) + 1)
            elif source != CELL:
                lift(self, at, source, rank_of(card))
            self.shift(at, card, source, target)
        FreeCellPlay.settle(self, at)

    def settle(self, at: At) -> None:
        if self.is_freecell:
            settle_cards(self, at, freecell_shape())
        else:
            settle_cards(self, at, self.shape)

    def in_doubt(self, at: At) -> Cards:
        """The cards that may be others than they seem, so that sending them home is a choice."""
        return 0


@cython.cfunc
@cython.inline
def settle_cards(game: FreeCellPlay, at: At, shape: Shape) -> cython.void:
    while True:
        in_reach: Cards = at.tops.once | at.cells.once
        if in_reach & next_up(at.home.twice):
            going: Cards = in_reach & safe_cards(at, shape.built_by)
            if going and game.is_blurred:
                going &= ~game.in_doubt(at)
            if going:
                send_home(game, at, first(going), shape)
                continue
        dropping: Cards = at.cells.once & children(at.tops.once, shape.built_by)
        if not dropping or game.is_plain:
            return
        drop(game, at, highest(dropping), shape)


@cython.cfunc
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
@cython.inline
def lift(game: Game, at: At, column: cython.int, rank: cython.int) -> cython.void:
    """Move the cards of a column's run that are below a rank to the cells."""
    cards: Cards = at.columns[column] & below_rank(rank)
    if cards:
        take(at, column, cards, game.piles)
        add(cython.address(at.cells), cards)
        at.free_cells -= run_size(cards)
        while game.is_writing and cards:
            game.scribe.note(lowest(cards), 1, column, CELL)
            cards &= cards - 1


@cython.cfunc
@cython.inline
def send_home(game: Game, at: At, card: Cards, shape: Shape) -> cython.void:
    source: cython.int = CELL
    if at.cells.once & card:
        remove(cython.address(at.cells), card)
        at.free_cells += 1
    else:
        source = column_topped_by(at, card, shape)
        take(at, source, card, game.piles)
    add(cython.address(at.home), card)
    if game.is_writing:
        game.scribe.note(lowest(card), 1, source, HOME)


@cython.cfunc
@cython.inline
def drop(game: Game, at: At, card: cython.int, shape: Shape) -> cython.void:
    column: cython.int = column_topped_by(at, first(at.tops.once & parents_of(card, shape.built_by)), shape)
    remove(cython.address(at.cells), bit(card))
    at.free_cells += 1
    put(at, column, bit(card))
    if game.is_writing:
        game.scribe.note(card, 1, CELL, column)
