"""The steps of FreeCell and its relatives, and the moves that are made without a choice.

A card in a cell is always dropped on an uncovered parent. That loses nothing, since the card can be
lifted straight back, and it makes one position of all those that differ only by such lifts. In
return a step may begin with the lifts that it needs: those that uncover the card that it moves or
the card that it lands on. Any other lift can as well be made later, as the step has no use for it.
"""

import cython
from cython.cimports.fcq.solver.kernel.bits import (
    add,
    below_rank,
    bit,
    card_of,
    children,
    first,
    highest,
    lowest,
    next_up,
    parents,
    put,
    rank_of,
    remove,
    run_size,
    source_of,
    take,
    target_of,
)
from cython.cimports.fcq.solver.kernel.game import Game
from cython.cimports.fcq.solver.kernel.structs import ALL_CARDS, CELL, HOME, At, Cards, Move


def safe_cards(at: At, built_by: cython.int) -> Cards:
    """The cards that can go home and will never be missed.

    A card is only of use as a parent. It is not needed if its children are all home, nor if every
    child and grandchild could go home instead of being built on it. With two decks both piles of
    the suit must be ready, or this copy could take the place that the other one needs first.
    """
    left: Cards = ALL_CARDS & ~at.home.twice
    ready: Cards = next_up(at.home.twice)
    holds_waiting: Cards = parents(left & ~ready, built_by)
    return ready & ~(parents(left, built_by) & (holds_waiting | parents(holds_waiting, built_by)))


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
        while True:
            in_reach: Cards = at.tops.once | at.cells.once
            if in_reach & next_up(at.home.twice):
                going: Cards = in_reach & safe_cards(at, self.built_by)
                if going:
                    send_home(self, at, first(going))
                    continue
            dropping: Cards = at.cells.once & children(at.tops.once, self.built_by)
            if not dropping:
                return
            drop(self, at, highest(dropping))


@cython.cfunc
@cython.inline
def column_topped_by(game: Game, at: At, card: Cards) -> cython.int:
    """Of two such columns the choice goes by their cards, so that the order of columns never matters."""
    column: cython.int
    found: cython.int = 0
    for column in range(game.column_count):
        found = column if first(at.columns[column]) == card else found
    if at.tops.twice & card:
        for column in range(found):
            if first(at.columns[column]) == card and at.columns[column] > at.columns[found]:
                return column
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
def send_home(game: Game, at: At, card: Cards) -> cython.void:
    source: cython.int = CELL
    if at.cells.once & card:
        remove(cython.address(at.cells), card)
        at.free_cells += 1
    else:
        source = column_topped_by(game, at, card)
        take(at, source, card, game.piles)
    add(cython.address(at.home), card)
    if game.is_writing:
        game.scribe.note(lowest(card), 1, source, HOME)


@cython.cfunc
@cython.inline
def drop(game: Game, at: At, card: cython.int) -> cython.void:
    column: cython.int = column_topped_by(game, at, first(at.tops.once & parents(bit(card), game.built_by)))
    remove(cython.address(at.cells), bit(card))
    at.free_cells += 1
    put(at, column, bit(card))
    if game.is_writing:
        game.scribe.note(card, 1, CELL, column)
