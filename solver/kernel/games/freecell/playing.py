"""Playing a step of FreeCell or a relative: its lifts, its move, and the forced moves after it.

`lifts.pxd`, `safe_moves.pxd` and `drops.pxd` each say why no win is lost.
"""

from dataclasses import replace

import cython
from cython.cimports.fcq.solver.kernel.core.cards import RANK_BITS, Cards, add, bit, count, first, highest
from cython.cimports.fcq.solver.kernel.core.cards import lowest, next_up, parents_of, rank_of
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, Move, card_of, source_of, target_of
from cython.cimports.fcq.solver.kernel.core.moves import trail_move
from cython.cimports.fcq.solver.kernel.core.position import At, Shape, add_to, freecell_shape, put
from cython.cimports.fcq.solver.kernel.core.position import remove_from, take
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
        if self.has_freecell_shape:
            play_step(self, at, move, freecell_shape())
        else:
            play_step(self, at, move, self.shape)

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
def play_step(game: FreeCellPlay, at: At, move: Move, shape: Shape) -> cython.void:
    card: cython.int = card_of(move)
    source: cython.int = source_of(move)
    target: cython.int = target_of(move)
    if source >= CELL:
        if target < CELL:
            lift(game, at, target, rank_of(card) + 1, shape)
        game.move_cards(at, card, source, target)
    elif target < CELL:
        lift(game, at, target, rank_of(card) + 1, shape)
        cards: Cards = at.columns[source] & (2 * bit(card) - 1)
        take(at, source, cards, game.segments, shape.decks)
        put(at, target, cards, shape.decks)
        note(game, card, count(cards), source, target)
    else:
        lift(game, at, source, rank_of(card) + (target == CELL), shape)
        if target == HOME:
            send_home_from(game, at, source, bit(card), shape)
    settle_cards(game, at, shape)


@cython.cfunc
@cython.nogil
@cython.inline
def settle_cards(game: FreeCellPlay, at: At, shape: Shape) -> cython.void:
    while True:
        going: Cards = (at.tops.once | at.cells.once) & next_up(at.home.twice)
        if going:
            # Once no segment is left, the lowest card that is ready is the lowest in play, and so safe.
            if at.segments_left and not game.is_eager:
                going &= safe_cards(at, shape)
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
def note(
    game: Game, card: cython.int, cards: cython.int, source: cython.int, target: cython.int
) -> cython.void:
    if game.trail:
        game.trail[0] = trail_move(card, cards, source, target)
        game.trail += 1


@cython.cfunc
@cython.nogil
@cython.inline
def column_topped_by(at: At, card: Cards, shape: Shape) -> cython.int:
    """Of two such columns the choice goes by their cards, so that the order of columns never matters."""
    column: cython.int
    found: cython.int = -1
    for column in range(shape.columns):
        if shape.decks == 1:  # `columns_with` would wait for the column that has just been written
            found = column if at.columns[column] & card else found
        elif first(at.columns[column]) == card and (found < 0 or at.columns[column] > at.columns[found]):
            found = column
    return found


@cython.cfunc
@cython.nogil
@cython.inline
def lift(game: Game, at: At, column: cython.int, rank: cython.int, shape: Shape) -> cython.void:
    """Move the cards of a column's run that are below a rank to the cells."""
    cards: Cards = at.columns[column] & (bit(RANK_BITS * rank) - 1)
    if cards:
        take(at, column, cards, game.segments, shape.decks)
        add_to(cython.address(at.cells), cards, shape.decks)
        at.free_cells -= count(cards)
        while game.trail and cards:
            note(game, lowest(cards), 1, column, CELL)
            cards &= cards - 1


@cython.cfunc
@cython.nogil
@cython.inline
def send_home(game: Game, at: At, card: Cards, shape: Shape) -> cython.void:
    if at.cells.once & card:
        remove_from(cython.address(at.cells), card, shape.decks)
        at.free_cells += 1
        add(cython.address(at.home), card)
        note(game, lowest(card), 1, CELL, HOME)
    else:
        send_home_from(game, at, column_topped_by(at, card, shape), card, shape)


@cython.cfunc
@cython.nogil
@cython.inline
def send_home_from(game: Game, at: At, column: cython.int, card: Cards, shape: Shape) -> cython.void:
    take(at, column, card, game.segments, shape.decks)
    add(cython.address(at.home), card)
    note(game, lowest(card), 1, column, HOME)


@cython.cfunc
@cython.nogil
@cython.inline
def drop(game: Game, at: At, card: cython.int, shape: Shape) -> cython.void:
    column: cython.int = column_topped_by(at, first(at.tops.once & parents_of(card, shape.built_by)), shape)
    remove_from(cython.address(at.cells), bit(card), shape.decks)
    at.free_cells += 1
    put(at, column, bit(card), shape.decks)
    note(game, card, 1, CELL, column)
