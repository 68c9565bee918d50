"""Turns a win into a short one. A limit leaves the best so far."""

from collections.abc import Mapping
from contextlib import suppress

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Buffer
from cython.cimports.fcq.solver.kernel.core.codes import FULL, STORED
from cython.cimports.fcq.solver.kernel.core.moves import NO_NODE, Node
from cython.cimports.fcq.solver.kernel.piles.scoring import PileWeights
from cython.cimports.fcq.solver.kernel.piles.search import PileSearch
from cython.cimports.fcq.solver.kernel.piles.structs import Piles
from cython.cimports.fcq.solver.kernel.search.structs import NODES_BETWEEN_CHECKS
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

from fcq.solver.kernel.core.budget import LimitReachedError

STATES_A_WIDTH = 25
STEP_COSTS = (40, 80, 160)  # for searches that mind their length, each more than the last
MOST_ROUNDS = 4


class PileShortener:
    def __init__(self, search: PileSearch, weights: Mapping[str, int], width: int) -> None:
        self.search, self.states = search, width * STATES_A_WIDTH
        self.weights = [PileWeights({**weights, "step": cost}) for cost in STEP_COSTS]

    def run(self, board: bytes, win: bytes | None, proves: bool) -> tuple[bytes | None, int]:
        """The shortest win that was found. It proves no lower bound but 0."""
        search: PileSearch = self.search
        search.budget.phase = "shortening"
        with suppress(LimitReachedError, MemoryError):
            for weights in self.weights if win else ():
                if not isinstance(other := search.best_first(board, weights, self.states), bytes):
                    break
                win = min(win or other, other, key=len)
            for _ in range(MOST_ROUNDS):
                if not win or len(shorter := cut_corners(search, board, win, self.states)) >= len(win):
                    break
                win = shorter
        return win, 0


@cython.cfunc
def cut_corners(search: PileSearch, board: bytes, win: bytes, states: uint64_t) -> bytes:
    """The win of fewest steps that keeps to the positions near this one's."""
    try:
        is_stored: cython.bint = search.begin(board, states + len(win)) == STORED and store_near(search, win)
        return search.winning_moves() if is_stored and link_nearest_first(search) else win
    finally:
        search.end()


@cython.cfunc
@cython.exceptval(-1)
def store_near(search: PileSearch, win: bytes) -> cython.int:
    """Store the positions of a win, and then all around them while there is room. Say whether they fit."""
    position: Piles = search.start
    child = cython.declare(Piles)
    moves: cython.p_uchar = cython.cast(cython.p_uchar, win)
    index: cython.int
    for index in range(len(win) // 2):
        search.game.move(cython.address(position), moves[2 * index] | moves[2 * index + 1] << 8)
        child = position
        search.game.settle(cython.address(child))
        if search.store(cython.address(child), 0) == FULL:
            return False
    node: Node = 0
    while node < search.table.size:
        for index in range(moves_from(search, node, cython.address(position))):
            child = position
            search.game.play(cython.address(child), search.moves[index])
            if search.store(cython.address(child), node) == FULL:
                return True
        node += 1
    return True


@cython.cfunc
@cython.exceptval(-1)
def link_nearest_first(search: PileSearch) -> cython.int:
    """Give the stored nodes new parents, breadth first. Say whether that reached a win."""
    buffer: Buffer = Buffer()
    size: cython.size_t = search.table.size * cython.sizeof(Node)
    waiting: cython.pointer[Node] = cython.cast(cython.pointer[Node], buffer.reserve(size))
    memset(search.table.parents, 255, size)  # NO_NODE
    waiting[0] = search.table.parents[0] = 0
    position = cython.declare(Piles)
    done: Node = 0
    found: Node = 1
    index: cython.int
    while done < found:
        for index in range(moves_from(search, waiting[done], cython.address(position))):
            child: Piles = position
            search.game.play(cython.address(child), search.moves[index])
            search.game.pack(cython.address(child), search.key)
            node: Node = search.table.find(search.key, search.table.locate(search.key))
            if node != NO_NODE and search.table.parents[node] == NO_NODE:
                search.table.parents[node], waiting[found] = waiting[done], node
                found += 1
                if search.game.is_won(cython.address(child)):
                    search.winner = node
                    return True
        done += 1
    return False


@cython.cfunc
@cython.exceptval(-1)
def moves_from(search: PileSearch, node: Node, at: cython.pointer[Piles]) -> cython.int:
    if node % NODES_BETWEEN_CHECKS == 0:
        search.budget.check_with(search.table.size)
    search.game.unpack(search.table.key_of(node), at)
    return search.game.list_moves(at, search.moves)
