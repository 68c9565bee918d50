"""The search for a shortest win: A* with partial expansion (Yoshizumi, Miura and Ishida, AAAI 2000).

A position's total is the moves that led to it plus the bound on those that are left. No step lowers it. The
search stores the positions of one total after another, so each is first reached by a shortest way. For the
next total it goes back to every older position, and takes just the steps that raise it by the difference.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget
from cython.cimports.fcq.solver.kernel.core.buffer import Buffer
from cython.cimports.fcq.solver.kernel.core.cards import Word
from cython.cimports.fcq.solver.kernel.core.codes import EXHAUSTED, FULL, GAVE_UP, GOING_ON, STORED, WON
from cython.cimports.fcq.solver.kernel.core.moves import Node
from cython.cimports.fcq.solver.kernel.core.position import CHECKS_POSITIONS, At, is_won
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.games.keys import Keys
from cython.cimports.fcq.solver.kernel.search.best_first import BestFirstSearch
from cython.cimports.fcq.solver.kernel.search.structs import BATCH, NODES_BETWEEN_CHECKS, Child, Reached
from cython.cimports.fcq.solver.kernel.shorten.lower_bound import LowerBound
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy

BYTES_A_STATE = cython.declare(cython.int, 14)  # besides the key, and with an eighth more for the bound


class ShortestSearch(BestFirstSearch):
    ends: list[int]  # for each total so far, the number of positions with at most that
    reached: cython.pointer[Reached]  # the children
    stack: cython.pointer[Reached]  # the new positions that are still to be expanded
    stacked: int
    expanded: uint64_t
    counted: uint64_t  # the positions of earlier totals, which the budget knows of

    def __init__(self, game: Game, keys: Keys, budget: Budget, bound: LowerBound) -> None:
        BestFirstSearch.__init__(self, game, keys, budget)
        self.bound, self.stack_buffer = bound, Buffer()

    def begin(self, board: bytes, weights: object) -> cython.int:
        """The bound must have been prepared for the same board."""
        self.game.begin_proof(board, weights, cython.address(self.root))
        self.keys.prepare()
        self.ends, self.child_count, self.stacked = [], 0, 0
        return self.table.reset(self.keys.words, self.budget.room(bytes_a_state(self)))

    def deepen(self) -> cython.int:
        """Store all positions of the next total. The first is that of the start."""
        self.counted, self.budget.phase = self.table.size, "proving"
        self.table.limit(self.counted + self.budget.room(bytes_a_state(self)))
        try:
            return explore(self)
        finally:
            self.ends.append(self.table.size)
            self.budget.states += self.table.size - self.counted
            self.budget.bytes_held = self.table.size * bytes_a_state(self)

    def release(self) -> None:
        self.table.release()
        self.stack_buffer.release()
        self.budget.bytes_held = 0


@cython.cfunc
def bytes_a_state(search: ShortestSearch) -> uint64_t:
    return (search.keys.words * cython.sizeof(Word) + BYTES_A_STATE) * 8 // 7


@cython.cfunc
@cython.exceptval(-1)
def explore(search: ShortestSearch) -> cython.int:
    if not search.ends:
        search.reached[0].position = search.root
        search.reached[0].moves_left = search.bound.moves_left(cython.address(search.root))
        add_child(search, 0)
    end: Node = search.table.size
    rise: cython.int
    start: Node
    for rise, start in enumerate(reversed([0, *search.ends][:-1]), 1):
        with cython.nogil:
            ending: cython.int = go_back(search, start, end, rise)
        if ending != EXHAUSTED:
            return ending
        end = start
    with cython.nogil:
        return follow_children(search)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def go_back(search: ShortestSearch, start: Node, end: Node, rise: cython.int) -> cython.int:
    """Expand the positions of one earlier total again, from the last."""
    older = cython.declare(Reached)
    at: At = cython.address(older.position)
    older.node = end
    while older.node > start:
        older.node -= 1
        search.keys.unpack(search.table.key_of(older.node), at)
        older.moves_left = search.bound.moves_left(at)
        expand(search, cython.address(older), rise)
        if search.child_count >= BATCH:
            ending: cython.int = follow_children(search)
            if ending != EXHAUSTED:
                return ending
    return EXHAUSTED


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def follow_children(search: ShortestSearch) -> cython.int:
    """Store the children, and depth-first all that they lead to at the same total."""
    while search.child_count:
        ending: cython.int = store_children(search)
        if ending != GOING_ON:
            return ending
        while search.stacked and search.child_count < BATCH:
            search.stacked -= 1
            expand(search, search.stack + search.stacked, 0)
    return EXHAUSTED


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def expand(search: ShortestSearch, parent: cython.pointer[Reached], rise: cython.int) -> cython.int:
    """Take the steps that raise the total by just so much."""
    search.expanded += 1
    if search.expanded % NODES_BETWEEN_CHECKS == 0:
        search.budget.check_with(search.table.size - search.counted)
    at: At = cython.address(parent[0].position)
    index: cython.int
    for index in range(search.game.list_costed(at, search.steps, search.bound.gaining_cards(at), rise)):
        child: cython.pointer[Reached] = search.reached + search.child_count
        memcpy(cython.address(child[0].position), at, search.game.position_bytes)
        search.game.play(cython.address(child[0].position), search.steps[index].move)
        child[0].moves_left = search.bound.moves_left(cython.address(child[0].position))
        change: cython.int = search.steps[index].score + child[0].moves_left - parent[0].moves_left
        if change == rise:
            add_child(search, parent[0].node)
        elif change < 0:
            with cython.gil:
                raise RuntimeError("the lower bound fell by more than a step's moves")
    return 0


@cython.cfunc
@cython.nogil
@cython.inline
def add_child(search: ShortestSearch, parent: Node) -> cython.void:
    """Take the next of `reached` into the batch."""
    at: At = cython.address(search.reached[search.child_count].position)
    if CHECKS_POSITIONS:
        search.game.check(at)
    key: cython.pointer[Word] = search.child_keys + search.child_count * search.keys.words
    search.keys.pack(at, key)
    child: cython.pointer[Child] = search.children + search.child_count
    child[0].hashed, child[0].parent = search.table.locate(key), parent
    search.child_count += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def store_children(search: ShortestSearch) -> cython.int:
    waiting: cython.int = search.child_count
    search.child_count = 0
    size: cython.size_t = (search.stacked + waiting) * cython.sizeof(Reached)
    search.stack = cython.cast(cython.pointer[Reached], search.stack_buffer.reserve(size))
    index: cython.int
    for index in range(waiting):
        search.table.fetch_match(search.children[index].hashed)
    for index in range(waiting):
        key: cython.pointer[Word] = search.child_keys + index * search.keys.words
        result: cython.int = search.table.store(
            key, search.children[index].hashed, search.children[index].parent
        )
        if result == FULL:
            return GAVE_UP
        if result == STORED:
            if is_won(cython.address(search.reached[index].position)):
                search.recall_line(search.table.size - 1)
                return WON
            search.reached[index].node = search.table.size - 1
            search.stack[search.stacked] = search.reached[index]
            search.stacked += 1
    return GOING_ON
