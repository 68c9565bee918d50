"""Shares a board's limits among the searches that follow the quick one.

They take turns, each round twice as long as the last. So none can starve the others, and none has spent much
when another decides the board. The turns do not depend on the limits, which only end them.

    1. The layers go on from where they stopped. They find wins and losses.
    2. A blind search starts afresh, by turns coarse and fine, until both run out. It finds only wins.
    3. In long rounds, the real game is searched for a short while with no relaxation at all.

If the layers outgrow the memory they are dropped, and the real game is searched with all of it. Simple
Simon, and two decks built by suit, have only that search.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget
from cython.cimports.fcq.solver.kernel.core.codes import EXHAUSTED, GAVE_UP, WON
from cython.cimports.fcq.solver.kernel.games.freecell.likely_steps import StreamlinedFreeCell
from cython.cimports.fcq.solver.kernel.search.best_first import BestFirstSearch
from cython.cimports.fcq.solver.kernel.search.layers import Layers
from cython.cimports.libc.stdint import uint64_t

from fcq.solver.kernel.core.budget import be_frugal
from fcq.solver.model.outcome import UNAIDED, Proof
from fcq.solver.weights.plans import Plan

ENDLESS = cython.declare(uint64_t, 1 << 62)
REAL_SHARE = cython.declare(uint64_t, 16)  # the real search's turn is one part in so many of the layers'
FIRST_REAL_TURN = cython.declare(uint64_t, 1 << 14)
FRUGAL_TURN = cython.declare(uint64_t, 1 << 15)


@cython.cclass
class Schedule:
    budget: Budget
    plan: Plan
    weights: object
    real: BestFirstSearch
    layers: Layers | None
    blind: BestFirstSearch | None

    def __init__(
        self,
        plan: Plan,
        weights: object,
        real: BestFirstSearch,
        layers: Layers | None,
        blind: BestFirstSearch | None,
    ) -> None:
        self.budget, self.plan, self.weights = real.budget, plan, weights
        self.real, self.layers, self.blind = real, layers, blind

    def decide(self, board: bytes) -> bytes | Proof:
        """Packed moves that win, or how the board was proved lost. Raises LimitReachedError."""
        self.budget.phase = "quick"
        self.budget.check()
        answer: bytes | Proof | None = None
        if self.layers is not None:
            try:
                self.layers.begin(board)
                answer = take_turns(self, self.layers, board)
            except MemoryError:  # the machine's, rather than the limit's
                pass
            finally:
                self.layers.release()
        if answer is None:
            answer = search_really(self, board, ENDLESS)
        if answer is None:
            raise self.budget.limit_reached()
        return answer


@cython.cfunc
def take_turns(schedule: Schedule, layers: Layers, board: bytes) -> bytes | Proof | None:
    """None if the layers have run out of memory or states."""
    turn: uint64_t = schedule.plan.first_turn
    kinds = [True, False]  # whether each is coarse
    rounds: cython.int = 0
    while True:
        schedule.budget.phase = "layers"
        ending: cython.int = layers.search(turn)
        if ending == WON:
            return layers.winning_moves()
        if ending == EXHAUSTED:
            return layers.proof()
        if ending == GAVE_UP:
            return None

        if schedule.blind is not None and kinds:
            is_coarse = kinds.pop(0)
            cython.cast(StreamlinedFreeCell, schedule.blind.game).is_coarse = is_coarse
            states: uint64_t = int(turn * schedule.plan.blind_share) + 1
            before: uint64_t = schedule.budget.states
            ending = run(schedule, schedule.blind, board, rounds, states)
            if ending == WON:
                return schedule.blind.winning_moves()
            if schedule.budget.states - before == states:  # neither positions nor memory ran out
                kinds.append(is_coarse)
        if turn // REAL_SHARE >= FIRST_REAL_TURN:
            answer = search_really(schedule, board, turn // REAL_SHARE)
            if answer is not None:
                return answer
        if turn < FRUGAL_TURN <= 2 * turn:
            be_frugal()  # tables that grow side by side would leave the heap full of holes
        turn *= 2
        rounds += 1


@cython.cfunc
def search_really(schedule: Schedule, board: bytes, states: uint64_t) -> bytes | Proof | None:
    ending: cython.int = run(schedule, schedule.real, board, 0, states)
    return schedule.real.winning_moves() if ending == WON else UNAIDED if ending == EXHAUSTED else None


@cython.cfunc
@cython.exceptval(-1)
def run(
    schedule: Schedule, search: BestFirstSearch, board: bytes, seed: cython.int, states: uint64_t
) -> cython.int:
    schedule.budget.phase = "real" if search is schedule.real else "blind"
    search.game.seed = seed
    search.game.begin_proof(board, schedule.weights, cython.address(search.root))
    return search.run(states)
