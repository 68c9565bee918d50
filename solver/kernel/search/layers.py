"""The chain of layers for one board: from the relaxation with nothing pinned down to the real game.

Most boards need only those two. Once they have had some turns, layers with some twins pinned go between
them. Which twins help differs from board to board, so several orders of pinning each have a few turns. The
first and the last layer keep their answers throughout, since an answer holds however it was found.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget
from cython.cimports.fcq.solver.kernel.core.cards import ALL_CARDS, Cards
from cython.cimports.fcq.solver.kernel.core.codes import GAVE_UP, GOING_ON, WON
from cython.cimports.fcq.solver.kernel.core.position import Position
from cython.cimports.fcq.solver.kernel.games.freecell.relaxation import Relaxation
from cython.cimports.fcq.solver.kernel.games.freecell.relaxed_keys import PinnedKeys, UnpinnedKeys
from cython.cimports.fcq.solver.kernel.games.keys import Keys
from cython.cimports.fcq.solver.kernel.search.layer import Layer
from cython.cimports.fcq.solver.kernel.search.path import PathFinder
from cython.cimports.libc.stdint import uint64_t

from fcq.solver.kernel.core.budget import LimitReachedError
from fcq.solver.model.outcome import Proof
from fcq.solver.weights.plans import Plan

TURNS_AN_ORDER = cython.declare(cython.int, 3)
FULLY_RELAXED = Proof("relaxation", (0,))


class Layers:
    root: Position
    first: Layer
    real: Layer
    between: list[Layer]
    closed: Layer  # the last that was asked about the start
    turns_pinned: int

    def __init__(self, game: Relaxation, keys: Keys, weights: object, plan: Plan, budget: Budget) -> None:
        self.game, self.keys, self.weights, self.plan, self.budget = game, keys, weights, plan, budget
        coarsest = UnpinnedKeys(game) if game.shape.decks == 1 else PinnedKeys(game, keys, 0)
        self.first, self.real = Layer(game, coarsest, budget), Layer(game, keys, budget)
        self.between = []

    def begin(self, board: bytes) -> cython.int:
        self.game.pinned = ALL_CARDS
        self.game.begin_proof(board, self.weights, cython.address(self.root))
        self.keys.prepare()
        self.turns_pinned = 0
        self.first.begin(0, None)
        return self.real.begin(ALL_CARDS, self.first)

    def release(self) -> None:
        self.first.release()
        self.real.release()
        self.real.above, self.between, self.closed, self.budget.bytes_held = None, [], self.first, 0

    def search(self, states: uint64_t) -> cython.int:
        """Take a turn. GOING_ON if it ends undecided, and GAVE_UP if there is no room for another."""
        if states >= self.plan.first_pinned_turn and self.plan.pinnings:
            if self.turns_pinned % TURNS_AN_ORDER == 0:
                pin(self, self.plan.pinnings[self.turns_pinned // TURNS_AN_ORDER % len(self.plan.pinnings)])
            self.turns_pinned += 1
        end: uint64_t = self.budget.states + states
        ending: cython.int = GAVE_UP
        while ending == GAVE_UP and self.budget.states < end:
            # A state may or may not lengthen a path, so the room is worked out afresh until none is left.
            room: uint64_t = self.budget.room(
                max(self.first.most_bytes_a_state(), self.real.most_bytes_a_state())
            )
            if not room:
                return GAVE_UP
            self.budget.turn_end = min(end, self.budget.states + room)
            ending = judge_start(self)
            count_memory(self)
            if ending == GAVE_UP and self.budget.spare():  # a table has as many nodes as it can number
                return GAVE_UP
        return GOING_ON if ending == GAVE_UP else ending

    def proof(self) -> Proof:
        """After a search that was EXHAUSTED."""
        if self.closed is self.first:
            return FULLY_RELAXED
        pinned = [0]
        layer: Layer
        for layer in self.between:
            pinned.append(layer.pinned)
            if layer is self.closed:
                return Proof("relaxation", tuple(pinned))
        return Proof("real", tuple(pinned))

    def winning_moves(self) -> bytes:
        """After a search that WON. The depth-first line is absurdly long, so it is only a last resort."""
        path = PathFinder(self.real, self.budget)
        path.root = self.root
        try:
            path.find_shortest()
        except (LimitReachedError, MemoryError):
            path.follow_search()
        return path.winning_moves()


@cython.cfunc
@cython.exceptval(-1)
def pin(layers: Layers, pinnings: object) -> cython.int:
    """Put layers with these sets of cards pinned between the first and the real one."""
    layers.between, layers.closed = [], layers.first  # or it would keep the old ones in memory
    above: Layer = layers.first
    for pinned in cython.cast(tuple, pinnings):
        cards: Cards = above.pinned | pinned  # never fewer than above, on which soundness rests
        layer: Layer = Layer(layers.game, PinnedKeys(layers.game, layers.keys, cards), layers.budget)
        layer.begin(cards, above)
        layers.between.append(layer)
        above = layer
    layers.real.above = above
    return count_memory(layers)


@cython.cfunc
@cython.exceptval(-1)
def judge_start(layers: Layers) -> cython.int:
    """Ask each layer about the start, so that a loss is credited to the coarsest that shows it."""
    ending: cython.int = WON
    layer: Layer
    for layer in (layers.first, *layers.between, layers.real):
        layers.closed = layer
        with cython.nogil:
            ending = layer.judge(cython.address(layers.root))
        if ending != WON:
            break
    return ending


@cython.cfunc
@cython.exceptval(-1)
def count_memory(layers: Layers) -> cython.int:
    layers.budget.bytes_held = layers.first.bytes_held() + layers.real.bytes_held()
    layer: Layer
    for layer in layers.between:
        layers.budget.bytes_held += layer.bytes_held()
    return 0
