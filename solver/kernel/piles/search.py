"""The best-first search that stores every position that can be reached.

As in `search/best_first.py`, each round expands the best position of each level. Those go by the cards out of
sequence. Blind searches look for a win first, greedily, with one level.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget, Buffer
from cython.cimports.fcq.solver.kernel.core.cards import Word
from cython.cimports.fcq.solver.kernel.core.codes import EXHAUSTED, FULL, GAVE_UP, GOING_ON, STORED, WON
from cython.cimports.fcq.solver.kernel.core.moves import NO_NODE, Node
from cython.cimports.fcq.solver.kernel.core.position import MAX_SEGMENTS
from cython.cimports.fcq.solver.kernel.core.table import Frontier, TranspositionTable
from cython.cimports.fcq.solver.kernel.piles.game import PileGame
from cython.cimports.fcq.solver.kernel.piles.scoring import PileWeights
from cython.cimports.fcq.solver.kernel.piles.structs import Packed, Piles
from cython.cimports.fcq.solver.kernel.search.structs import ROUNDS_BETWEEN_CHECKS
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcmp

from fcq.solver.model.outcome import UNAIDED, Proof
from fcq.solver.weights.plans import Plan

BYTES_A_STATE = cython.declare(cython.int, 4 + 4 + 4 + 7)  # besides the key: parent, depth, link and slots


class PileSearch:
    start: Piles
    depths: cython.pointer[Node]  # of each node, the steps that led to it
    moves: cython.pointer[Packed]
    key: cython.pointer[Word]
    is_coarse: bool  # in a blind search
    winner: Node  # a node that is won, or NO_NODE

    def __init__(self, game: PileGame, weights: PileWeights, budget: Budget, plan: Plan) -> None:
        self.game, self.weights, self.budget = game, weights, budget
        self.first_turn, self.has_twins = plan.first_turn, game.kind_bits != ~0
        self.table, self.frontier, self.depth_buffer = TranspositionTable(budget), Frontier(), Buffer()

    def decide(self, board: bytes) -> bytes | Proof:
        """Packed moves that win, or how the board was proved lost. Raises LimitReachedError."""
        if win := search_blindly(self, board):
            return win
        self.budget.phase = "real"
        answer: bytes | Proof | None = self.best_first(board, self.weights, self.budget.max_states)
        if answer is None:
            raise self.budget.limit_reached()
        return answer

    def best_first(self, board: bytes, weights: PileWeights, most_states: uint64_t) -> bytes | Proof | None:
        try:
            ending: cython.int = self.begin(board, most_states)
            if ending == STORED:
                with cython.nogil:
                    ending = explore(self, weights)
            return self.winning_moves() if ending == WON else UNAIDED if ending == EXHAUSTED else None
        finally:
            self.end()

    def begin(self, board: bytes, most_states: uint64_t) -> cython.int:
        """Store the start, after its safe moves, as the first node."""
        self.game.set_up(cython.cast(cython.p_uchar, board), cython.address(self.start))
        room: uint64_t = self.budget.room(self.game.words * cython.sizeof(Word) + BYTES_A_STATE)
        self.table.reset(self.game.words, min(room, most_states))
        self.winner = NO_NODE
        root: Piles = self.start
        self.game.settle(cython.address(root))
        return self.store(cython.address(root), 0)

    def store(self, at: cython.pointer[Piles], parent: Node) -> cython.int:
        self.game.pack(at, self.key)
        is_blind: cython.bint = self.table.trusts_hashes
        hashed: Word = self.game.fingerprint(at, self.is_coarse) if is_blind else self.table.locate(self.key)
        result: cython.int = self.table.store(self.key, hashed, parent)
        if result == STORED:
            node: Node = self.table.size - 1
            size: cython.size_t = self.table.size * cython.sizeof(Node)
            self.depths = cython.cast(cython.pointer[Node], self.depth_buffer.reserve(size))
            self.depths[node] = self.depths[parent] + 1 if node else 0
            self.winner = node if self.game.is_won(at) and self.winner == NO_NODE else self.winner
        return result

    def end(self) -> None:
        self.budget.states += self.table.size
        self.table.size = 0
        self.table.release()
        self.frontier.buffer.release()
        self.depth_buffer.release()

    def winning_moves(self) -> bytes:
        """Steps are not stored, so find again the one that leads to each node on the way to `winner`."""
        nodes: list[Node] = []
        node: Node = self.winner
        while node:
            nodes.append(node)
            node = self.table.parents[node]
        position: Piles = self.start
        self.game.settle(cython.address(position))
        steps = [trail_of(self.game)]
        for node in reversed(nodes):
            step_to(self, cython.address(position), node)
            steps.append(trail_of(self.game))
        return b"".join(steps)


@cython.cfunc
def search_blindly(search: PileSearch, board: bytes) -> bytes | None:
    """Coarse and fine by turns, each longer than the last, until both run out. With no twins, one try."""
    search.budget.phase, search.table.trusts_hashes = "blind", True
    kinds, turn = [True, False] if search.has_twins else [False], search.first_turn
    try:
        while kinds:
            search.is_coarse, before = kinds.pop(0), search.budget.states
            if isinstance(answer := search.best_first(board, search.weights, turn), bytes):
                return answer
            could_go_on = search.budget.states - before == turn  # neither positions nor memory ran out
            if search.has_twins and could_go_on:
                kinds.append(search.is_coarse)
            search.weights.seed, turn = search.weights.seed + 1, turn * 5 // 4
        return None
    finally:
        search.table.trusts_hashes, search.weights.seed = False, 0


@cython.cfunc
def trail_of(game: PileGame) -> bytes:
    packed = bytearray()
    index: cython.int
    for index in range(game.trail_length):
        packed.append(game.trail[index] & 255)
        packed.append(game.trail[index] >> 8)
    return bytes(packed)


@cython.cfunc
@cython.exceptval(-1)
def step_to(search: PileSearch, at: cython.pointer[Piles], node: Node) -> cython.int:
    index: cython.int
    for index in range(search.game.list_moves(at, search.moves)):
        child: Piles = at[0]
        search.game.play(cython.address(child), search.moves[index])
        search.game.pack(cython.address(child), search.key)
        if memcmp(search.key, search.table.key_of(node), search.game.words * cython.sizeof(Word)) == 0:
            at[0] = child
            return 0
    raise RuntimeError("the search lost its winning line")


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def explore(search: PileSearch, weights: PileWeights) -> cython.int:
    search.frontier.clear(MAX_SEGMENTS)
    ending: cython.int = WON if search.winner != NO_NODE else expand(search, weights, 0)
    rounds: cython.size_t = 0
    level: cython.int
    while ending == GOING_ON:
        rounds += 1
        if rounds % ROUNDS_BETWEEN_CHECKS == 0:
            search.budget.check_with(search.table.size)
        ending = EXHAUSTED
        for level in range(MAX_SEGMENTS):
            if search.frontier.best[level] <= search.frontier.worst[level]:
                node: Node = search.frontier.pop(level)
                ending = ending if node == NO_NODE else expand(search, weights, node)
                if ending in (WON, GAVE_UP):
                    break
    return ending


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def expand(search: PileSearch, weights: PileWeights, node: Node) -> cython.int:
    position = cython.declare(Piles)
    child = cython.declare(Piles)
    search.game.unpack(search.table.key_of(node), cython.address(position))
    size: cython.int = search.game.list_moves(cython.address(position), search.moves)
    search.frontier.reserve(search.table.size + size)
    index: cython.int
    for index in range(size):
        child = position
        search.game.play(cython.address(child), search.moves[index])
        result: cython.int = search.store(cython.address(child), node)
        if result == FULL or search.winner != NO_NODE:
            return GAVE_UP if result == FULL else WON
        if result == STORED:
            score: cython.int = weights.estimate(search.game, cython.address(child))
            score += weights.step * cython.cast(cython.int, min(search.depths[node], 10_000))
            search.frontier.push(
                0 if search.table.trusts_hashes else weights.breaks, score, search.table.size - 1
            )
    return GOING_ON
