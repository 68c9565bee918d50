"""Turns a win into a short one, and then into a shortest one. A limit leaves the best so far in `best`."""

from collections.abc import Mapping

import cython
from cython.cimports.fcq.solver.kernel.core.bits import count
from cython.cimports.fcq.solver.kernel.core.budget import Budget
from cython.cimports.fcq.solver.kernel.core.structs import (
    ALL_CARDS,
    CELL,
    GAVE_UP,
    HOME,
    KINGS,
    WON,
    At,
    Cards,
    Position,
    Word,
)
from cython.cimports.fcq.solver.kernel.games.freecell.single_moves import PlainFreeCell
from cython.cimports.fcq.solver.kernel.games.freecell.weights import FreeCellWeights
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.games.keys import keys_for
from cython.cimports.fcq.solver.kernel.games.simon import Simon, SimonWeights
from cython.cimports.fcq.solver.kernel.referee import Referee
from cython.cimports.fcq.solver.kernel.shorten.beam import BeamSearch
from cython.cimports.libc.stdint import uint8_t, uint64_t

from fcq.solver.model.rules import Rules

NARROW = cython.declare(uint64_t, 32)
# Rough sizes, to fit a beam to the limits.
STATES_A_POSITION = cython.declare(uint64_t, 8)
BYTES_A_STATE = cython.declare(uint64_t, 128)
MOST_GUIDED_SWEEPS = cython.declare(cython.int, 4)
LONGEST_GUIDE = cython.declare(cython.int, 60_000)  # a beam's anchors have 16 bits


class Shortener:
    board: cython.pointer[cython.const[uint8_t]]
    best: bytes  # packed moves
    free_moves: int  # those to the foundations, which every win has
    lower_bound: int  # no win has fewer moves

    def __init__(self, rules: Rules, weights: Mapping[str, int], width: int, budget: Budget) -> None:
        self.game = Simon(rules) if rules.is_simon else PlainFreeCell(rules)
        self.weights = (SimonWeights if rules.is_simon else FreeCellWeights)(weights, rules.cells)
        self.beam = BeamSearch(self.game, keys_for(self.game), budget, weights["bound"])
        self.width, self.budget, self.referee = width, budget, Referee(rules)

    def begin(self, board: cython.pointer[cython.const[uint8_t]]) -> cython.int:
        """Take up a checked board, and set the first `lower_bound`."""
        game: Game = self.game
        self.board = board
        game.lay_out(board)
        game.use_weights(self.weights)
        self.beam.keys.prepare()
        self.beam.bound.prepare(self.budget.max_memory // 8)
        self.beam.root = game.start
        game.settle(cython.address(self.beam.root))
        leading: Cards = KINGS if game.is_simon else ALL_CARDS
        self.free_moves = count(leading & ~game.start.home.once) + count(leading & ~game.start.home.twice)
        self.lower_bound = self.free_moves + self.beam.bound.moves_left(cython.address(self.beam.root))
        return 0

    def shorten(self, win: bytes) -> cython.int:
        self.best = win
        # Narrow beams first: they leave a gain if a limit cuts in, and their win prunes the wide ones.
        if self.width > NARROW:
            refine(self, NARROW)
        moves: uint64_t = len(self.best) // 2 - self.free_moves + 1
        refine(self, min(self.width, self.budget.room(BYTES_A_STATE) // (moves * STATES_A_POSITION) + 1))
        return 0

    def finish(self) -> None:
        self.beam.bound.table.release()

    def prove(self) -> cython.int:
        """Raise the lower bound a move at a time, until it meets the best win."""
        while self.lower_bound < len(self.best) // 2:
            if not sweep(self, 0, self.lower_bound, False):
                self.lower_bound += 1
            # A beam costs far less than the next proof, and spares the last one if it finds a shortest win.
            if self.beam.widest > 8 * self.width:
                improve(self, self.beam.widest // 4, False)
        return 0


@cython.cfunc
@cython.exceptval(-1)
def refine(shortener: Shortener, width: uint64_t) -> cython.int:
    """One free sweep, and then guided ones for as long as they gain."""
    improve(shortener, width, False)
    for _ in range(MOST_GUIDED_SWEEPS):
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
    return sweep(shortener, width, length - 1, is_guided)


@cython.cfunc
@cython.exceptval(-1)
def sweep(
    shortener: Shortener, width: uint64_t, most_moves: cython.int, is_guided: cython.bint
) -> cython.int:
    beam: BeamSearch = shortener.beam
    ending: cython.int = beam.sweep(width, most_moves - shortener.free_moves, is_guided)
    if ending == GAVE_UP:
        shortener.budget.stop()
    if ending == WON:
        shortener.best = shortener.game.write_down(beam.line, beam.length)
    return ending == WON


@cython.cfunc
@cython.exceptval(-1)
def follow_best(shortener: Shortener) -> cython.int:
    """Make the best win the beam's guide."""
    beam: BeamSearch = shortener.beam
    length: cython.int = len(shortener.best) // 2
    cards = bytearray(length)
    moves: cython.pointer[uint8_t] = cython.cast(cython.p_uchar, shortener.best)
    if not shortener.referee.wins(shortener.board, moves, length, cython.cast(cython.p_uchar, cards)):
        return 0  # the engine will report it
    beam.guide.reset(beam.keys.words, length)
    position: Position = shortener.game.start
    settled = cython.declare(Position)
    at: At = cython.address(settled)
    key: cython.pointer[Word] = beam.child_keys
    left: cython.int = length - shortener.free_moves
    index: cython.int
    for index in range(length):
        target: cython.int = moves[2 * index + 1] >> 1
        source: cython.int = min(moves[2 * index] & 31, CELL)
        shortener.game.shift(
            cython.address(position), cards[index], source, HOME if target == HOME else min(target, CELL)
        )
        left -= target != HOME
        settled = position
        shortener.game.settle(at)
        beam.keys.pack(at, key)
        beam.guide.store(key, beam.guide.locate(key), left)
    return 0
