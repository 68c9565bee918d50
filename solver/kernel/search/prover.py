"""The complete searches, from the cheapest that might decide a board to the one that must."""

import cython
from cython.cimports.fcq.solver.kernel.core.bits import first, twins
from cython.cimports.fcq.solver.kernel.core.budget import Budget
from cython.cimports.fcq.solver.kernel.core.structs import (
    ACES,
    ALL_CARDS,
    ALTERNATE_COLOR,
    EXHAUSTED,
    GAVE_UP,
    WON,
    Cards,
)
from cython.cimports.fcq.solver.kernel.games.freecell.relaxation import BlurredGame, BlurredKeys
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.games.keys import keys_for
from cython.cimports.fcq.solver.kernel.search.complete import CompleteSearch
from cython.cimports.libc.stdint import uint8_t, uint64_t

from fcq.solver.model.rules import Rules
from fcq.solver.weights.plans import Plan

ENDLESS = cython.declare(uint64_t, 1 << 62)


class Prover:
    blurred: CompleteSearch | None

    def __init__(self, game: Game, rules: Rules, plan: Plan, weights: object, budget: Budget) -> None:
        self.budget, self.weights = budget, weights
        self.exact = CompleteSearch(game, keys_for(game), budget)
        if plan.blurs and rules.decks == 1 and rules.built_by != "suit" and not rules.is_simon:
            self.blurred_game = BlurredGame(rules)
            self.blurred = CompleteSearch(self.blurred_game, BlurredKeys(self.blurred_game), budget)
        self.sharpens = self.blurred is not None and rules.built_by == "alternate_color"
        self.first_try, self.trial_states = plan.first_try if self.sharpens else ENDLESS, plan.trial_states

    def decide(self, board: cython.pointer[cython.const[uint8_t]]) -> bytes | None:
        """Packed moves, or None once a search has run out of positions. Raises LimitReachedError."""
        ending: cython.int = WON if self.blurred is None else search_blurred(self, board, 0, ENDLESS)
        if ending == WON:
            before: uint64_t = self.budget.states
            ending = search_through(self, self.exact, board, self.first_try)
            had_room: cython.bint = self.budget.states - before == self.first_try
            if ending == GAVE_UP and self.sharpens:  # so long a search hints that the blurred win was false
                if is_lost_sharpened(self, board):
                    return None
                if had_room:
                    ending = search_through(self, self.exact, board, ENDLESS)
        if ending == GAVE_UP:
            self.budget.stop()
        return self.exact.game.write_down(self.exact.line, self.exact.length) if ending == WON else None


@cython.cfunc
@cython.exceptval(-1)
def is_lost_sharpened(prover: Prover, board: cython.pointer[cython.const[uint8_t]]) -> cython.int:
    """Find a few pairs of twins without whose trades no win comes easily, and search with those sharp.

    Pairs are made sharp from the lowest up until the easy wins stop. The last of them is needed, so it
    stays sharp, and the hunt begins again for the next.
    """
    needed: Cards = 0
    while True:
        sharp: Cards = needed
        pair: Cards = 0
        ending: cython.int = search_blurred(prover, board, sharp, prover.trial_states)
        while ending == WON and sharp != ALL_CARDS & ~ACES:
            pair = first(~(sharp | ACES))
            pair |= twins(pair, ALTERNATE_COLOR)
            sharp |= pair
            ending = search_blurred(prover, board, sharp, prover.trial_states)
        if ending != GAVE_UP:
            return ending == EXHAUSTED
        if not pair:
            return search_blurred(prover, board, needed, ENDLESS) == EXHAUSTED
        needed |= pair


@cython.cfunc
@cython.exceptval(-1)
def search_blurred(
    prover: Prover, board: cython.pointer[cython.const[uint8_t]], sharp: Cards, most_states: uint64_t
) -> cython.int:
    prover.blurred_game.sharp = sharp
    return search_through(prover, cython.cast(CompleteSearch, prover.blurred), board, most_states)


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
    game.luck = 0
    game.lay_out(board)
    game.use_weights(prover.weights)
    game.is_hasty = False  # whatever the weights say, a proof needs every step
    search.root = game.start
    prover.exact.game.settle(cython.address(search.root))
    return search.run(most_states)
