"""Turns a win into a short one, and then into a shortest one. A limit leaves the best so far."""

from contextlib import suppress

import cython
from cython.cimports.fcq.solver.kernel.core.cards import Cards, Word, count
from cython.cimports.fcq.solver.kernel.core.codes import GAVE_UP, WON
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, TAKEN_BACK
from cython.cimports.fcq.solver.kernel.core.position import At, Position
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.referee import Referee
from cython.cimports.fcq.solver.kernel.search.base import Search
from cython.cimports.fcq.solver.kernel.shorten.beam import BeamSearch
from cython.cimports.fcq.solver.kernel.shorten.shortest import ShortestSearch
from cython.cimports.libc.stdint import uint8_t, uint64_t

from fcq.solver.kernel.core.budget import LimitReachedError
from fcq.solver.model.rules import Rules

NARROW = cython.declare(uint64_t, 32)
# Rough sizes, to fit a beam to the limits.
STATES_A_POSITION = cython.declare(uint64_t, 8)
BYTES_A_STATE = cython.declare(uint64_t, 128)
MOST_GUIDED_BEAMS = cython.declare(cython.int, 4)
STATES_A_WIDTH = cython.declare(uint64_t, 200)  # that a proof has stored, for the beams between its totals
LONGEST_GUIDE = cython.declare(cython.int, 60_000)  # a beam's anchors have 16 bits


class Shortener:
    board: bytes
    best: bytes  # packed moves
    free_moves: int  # those to the foundations, which every win has
    lower_bound: int  # no win has fewer moves

    def __init__(
        self, beam: BeamSearch, shortest: ShortestSearch, weights: object, width: int, rules: Rules
    ) -> None:
        self.beam, self.shortest, self.game, self.budget = beam, shortest, beam.game, beam.budget
        self.weights, self.width, self.referee = weights, width, Referee(rules)

    def run(self, board: bytes, win: bytes | None, proves: bool) -> tuple[bytes | None, int]:
        """The shortest win that the limits allow, and a lower bound. With no win, only the bound."""
        begin(self, board)
        if win is None:
            return None, self.lower_bound
        self.best = win
        with suppress(LimitReachedError, MemoryError):
            shorten(self)
            if proves:
                prove(self)
        self.beam.bound.release()
        self.shortest.release()
        return self.best, self.lower_bound


@cython.cfunc
@cython.exceptval(-1)
def begin(shortener: Shortener, board: bytes) -> cython.int:
    game: Game = shortener.game
    beam: BeamSearch = shortener.beam
    shortener.board = board
    game.set_up(cython.cast(cython.p_uchar, board))
    game.use_weights(shortener.weights)
    beam.keys.prepare()
    beam.bound.prepare(shortener.budget.max_memory // 8)
    beam.root = game.start
    game.settle(cython.address(beam.root))
    homing: Cards = beam.bound.homing
    shortener.free_moves = count(homing & ~game.start.home.once) + count(homing & ~game.start.home.twice)
    shortener.lower_bound = shortener.free_moves + beam.bound.moves_left(cython.address(beam.root))
    return 0


@cython.cfunc
@cython.exceptval(-1)
def shorten(shortener: Shortener) -> cython.int:
    # Narrow beams first: they leave a gain if a limit cuts in, and their win prunes the wide ones.
    if shortener.width > NARROW:
        refine(shortener, NARROW)
    moves: uint64_t = len(shortener.best) // 2 - shortener.free_moves + 1
    fitting: uint64_t = shortener.budget.room(BYTES_A_STATE) // (moves * STATES_A_POSITION) + 1
    return refine(shortener, min(shortener.width, fitting))


@cython.cfunc
@cython.exceptval(-1)
def prove(shortener: Shortener) -> cython.int:
    """Raise the lower bound a move at a time, until it meets the best win."""
    shortest: ShortestSearch = shortener.shortest
    shortest.begin(shortener.board, shortener.weights)
    while shortener.lower_bound < len(shortener.best) // 2:
        if keep_win(shortener, shortest, shortest.deepen()):
            break
        shortener.lower_bound += 1
        # A beam costs far less than the next total, and spares the last one if it finds a shortest win.
        width: uint64_t = shortest.table.size // STATES_A_WIDTH
        if width > 2 * shortener.width:
            improve(shortener, width, False)
    return 0


@cython.cfunc
@cython.exceptval(-1)
def refine(shortener: Shortener, width: uint64_t) -> cython.int:
    """One free beam, and then guided ones for as long as they gain."""
    improve(shortener, width, False)
    for _ in range(MOST_GUIDED_BEAMS):
        if len(shortener.best) // 2 > LONGEST_GUIDE or not improve(shortener, width // 4 + 1, True):
            break
    return 0


@cython.cfunc
@cython.exceptval(-1)
def improve(shortener: Shortener, width: uint64_t, is_guided: cython.bint) -> cython.int:
    """Look for a shorter win than the best, and say whether there was one."""
    length: cython.int = len(shortener.best) // 2
    if length <= shortener.lower_bound:
        return False
    if is_guided:
        follow_best(shortener)
    beam: BeamSearch = shortener.beam
    return keep_win(shortener, beam, beam.run_beam(width, length - 1 - shortener.free_moves, is_guided))


@cython.cfunc
@cython.exceptval(-1)
def keep_win(shortener: Shortener, search: Search, ending: cython.int) -> cython.int:
    """Say whether a search that ended so has a shorter win. A beam counts a card taken back as one move."""
    if ending == GAVE_UP:
        raise shortener.budget.limit_reached()
    if ending != WON:
        return False
    moves: bytes = search.winning_moves()
    if len(moves) >= len(shortener.best):
        return False
    shortener.best = moves
    return True


@cython.cfunc
@cython.exceptval(-1)
def follow_best(shortener: Shortener) -> cython.int:
    """Make the best win the beam's guide."""
    beam: BeamSearch = shortener.beam
    length: cython.int = len(shortener.best) // 2
    cards = bytearray(length)
    moves: cython.pointer[uint8_t] = cython.cast(cython.p_uchar, shortener.best)
    if not shortener.referee.wins(
        cython.cast(cython.p_uchar, shortener.board), moves, length, cython.cast(cython.p_uchar, cards)
    ):
        return 0  # the engine will report it
    beam.guide.reset(beam.keys.words, length)
    position: Position = shortener.game.start
    settled = cython.declare(Position)
    at: At = cython.address(settled)
    key: cython.pointer[Word] = beam.child_keys
    left: cython.int = length - shortener.free_moves
    index: cython.int
    for index in range(length):
        move: cython.int = moves[2 * index] | moves[2 * index + 1] << 8
        target: cython.int = (move & ~TAKEN_BACK) >> 9
        source: cython.int = HOME if move & TAKEN_BACK else min(move & 31, CELL)
        shortener.game.move_cards(
            cython.address(position), cards[index], source, HOME if target == HOME else min(target, CELL)
        )
        left -= target != HOME
        settled = position
        shortener.game.settle(at)
        beam.keys.pack(at, key)
        beam.guide.store(key, beam.guide.locate(key), left)
    return 0
