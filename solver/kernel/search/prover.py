"""The complete searches, from the cheapest that might decide a board to the one that must."""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget
from cython.cimports.fcq.solver.kernel.core.cards import ACES, ALL_CARDS, ALTERNATE_COLOR, Cards, first, twins
from cython.cimports.fcq.solver.kernel.core.codes import EXHAUSTED, GAVE_UP, WON
from cython.cimports.fcq.solver.kernel.games.freecell.relaxation import Relaxation, RelaxedKeys
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.games.keys import Keys
from cython.cimports.fcq.solver.kernel.search.complete import CompleteSearch
from cython.cimports.libc.stdint import uint8_t, uint64_t

from fcq.solver.weights.plans import Plan

ENDLESS = cython.declare(uint64_t, 1 << 62)


class Prover:
    relaxed: CompleteSearch | None

    def __init__(
        self,
        game: Game,
        keys: Keys,
        relaxation: Relaxation | None,
        weights: object,
        plan: Plan,
        budget: Budget,
    ) -> None:
        self.budget, self.weights = budget, weights
        self.exact = CompleteSearch(game, keys, budget)
        if relaxation is not None:
            self.relaxation = relaxation
            self.relaxed = CompleteSearch(relaxation, RelaxedKeys(relaxation), budget, needs_line=False)
        self.sharpens = self.relaxed is not None and game.shape.built_by == ALTERNATE_COLOR
        self.first_try, self.trial_states = plan.first_try if self.sharpens else ENDLESS, plan.trial_states

    def decide(self, packed: bytes) -> bytes | None:
        """Packed moves, or None once a search has run out of positions. Raises LimitReachedError."""
        board: cython.pointer[cython.const[uint8_t]] = cython.cast(cython.p_uchar, packed)
        ending: cython.int = WON if self.relaxed is None else search_relaxed(self, board, 0, ENDLESS)
        if ending == WON:
            before: uint64_t = self.budget.states
            ending = search_through(self, self.exact, board, self.first_try)
            had_room: cython.bint = self.budget.states - before == self.first_try
            if ending == GAVE_UP and self.sharpens:  # so long a search hints that the relaxed win was false
                if is_lost_sharpened(self, board):
                    return None
                if had_room:
                    ending = search_through(self, self.exact, board, ENDLESS)
        if ending == GAVE_UP:
            self.budget.stop()
        return self.exact.game.record_line(self.exact.line, self.exact.length) if ending == WON else None


@cython.cfunc
@cython.exceptval(-1)
def is_lost_sharpened(prover: Prover, board: cython.pointer[cython.const[uint8_t]]) -> cython.int:
    """Find a few pairs of twins without whose trades no win comes easily, and search with those pinned.

    Pairs are made pinned from the lowest up until the easy wins stop. The last of them is needed, so it
    stays pinned, and the hunt begins again for the next.
    """
    needed: Cards = 0
    while True:
        pinned: Cards = needed
        pair: Cards = 0
        ending: cython.int = search_relaxed(prover, board, pinned, prover.trial_states)
        while ending == WON and pinned != ALL_CARDS & ~ACES:
            pair = first(~(pinned | ACES))
            pair |= twins(pair, ALTERNATE_COLOR)
            pinned |= pair
            ending = search_relaxed(prover, board, pinned, prover.trial_states)
        if ending != GAVE_UP:
            return ending == EXHAUSTED
        if not pair:
            return search_relaxed(prover, board, needed, ENDLESS) == EXHAUSTED
        needed |= pair


@cython.cfunc
@cython.exceptval(-1)
def search_relaxed(
    prover: Prover, board: cython.pointer[cython.const[uint8_t]], pinned: Cards, most_states: uint64_t
) -> cython.int:
    prover.relaxation.pinned = pinned
    return search_through(prover, cython.cast(CompleteSearch, prover.relaxed), board, most_states)


@cython.cfunc
@cython.exceptval(-1)
def search_through(
    prover: Prover,
    search: CompleteSearch,
    board: cython.pointer[cython.const[uint8_t]],
    most_states: uint64_t,
) -> cython.int:
    prover.budget.check()
    game: Game = search.game
    game.seed = 0
    game.set_up(board)
    game.use_weights(prover.weights)
    game.is_selective = False  # whatever the weights say, a proof needs every step
    search.root = game.start
    prover.exact.game.settle(cython.address(search.root))
    return search.run(most_states)
