"""The best-first search that decides: it stores every position that can be reached, under an exact key.

Positions are kept in levels, by how many segments are still covered, and the best of each level takes
a turn. A dead end deep in the game therefore cannot hold up the whole search, as it would a greedy one.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget
from cython.cimports.fcq.solver.kernel.core.cards import Word
from cython.cimports.fcq.solver.kernel.core.codes import EXHAUSTED, FULL, GAVE_UP, GOING_ON, STORED, WON
from cython.cimports.fcq.solver.kernel.core.hashing import prefetch
from cython.cimports.fcq.solver.kernel.core.moves import NO_NODE, Node, Step
from cython.cimports.fcq.solver.kernel.core.position import (
    CHECKS_POSITIONS,
    MAX_SEGMENTS,
    At,
    Position,
    is_won,
)
from cython.cimports.fcq.solver.kernel.core.table import TranspositionTable
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.games.keys import Keys
from cython.cimports.fcq.solver.kernel.search.base import Search
from cython.cimports.fcq.solver.kernel.search.structs import BATCH, Child
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcmp, memcpy

# Besides the key: a parent, a link in the frontier, and 4-byte slots that are at least 4/7 full.
BYTES_A_STATE = cython.declare(cython.int, 4 + 4 + 7)
TURNS_BETWEEN_CHECKS = cython.declare(cython.int, 64)
SHORTEST_TURN = cython.declare(cython.int, 16)


class CompleteSearch(Search):
    keys: Keys
    steps: cython.pointer[Step]
    turn: list[Node]
    children: cython.pointer[Child]
    child_keys: cython.pointer[Word]
    child_count: int

    def __init__(self, game: Game, keys: Keys, budget: Budget, needs_line: bool = True) -> None:
        """Without `needs_line`, a FreeCell position with no segment left counts as won."""
        Search.__init__(self, game, budget)
        self.table = TranspositionTable(budget)
        self.keys, self.needs_line = keys, needs_line

    def run(self, most_states: uint64_t) -> cython.int:
        self.keys.prepare()
        self.frontier.clear(MAX_SEGMENTS)
        room: uint64_t = self.budget.room(self.keys.words * cython.sizeof(Word) + BYTES_A_STATE)
        self.table.reset(self.keys.words, min(room, most_states))
        try:
            return explore(self)
        finally:
            self.budget.states += self.table.size
            self.table.release()
            self.frontier.buffer.release()

    def recall_line(self, node: Node) -> cython.int:
        """Steps are not stored, so find again the one that leads to each node on the way."""
        position: Position = self.root
        child = cython.declare(Position)
        step: cython.size_t
        index: cython.int
        trace(self, node)
        for step in range(self.length):
            wanted: cython.pointer[Word] = key_of(self, self.line[step])
            for index in range(self.game.list_steps(cython.address(position), self.steps)):
                child = position
                self.game.play(cython.address(child), self.steps[index].move)
                self.keys.pack(cython.address(child), self.child_keys)
                if memcmp(self.child_keys, wanted, self.keys.words * cython.sizeof(Word)) == 0:
                    self.line[step], position = self.steps[index].move, child
                    break
            else:
                raise RuntimeError("the search lost its winning line")
        return 0


@cython.cfunc
@cython.exceptval(-1)
def explore(search: CompleteSearch) -> cython.int:
    search.child_count = 0
    add_child(search, cython.address(search.root), 0, 0)
    ending: cython.int = store_children(search)
    turns: cython.size_t = 0
    index: cython.int
    while ending == GOING_ON:
        turns += 1
        if turns % TURNS_BETWEEN_CHECKS == 0:
            search.budget.check()
        size: cython.int = pick_turn(search)
        if not size:
            return EXHAUSTED
        for index in range(size):
            expand(search, search.turn[index])
            if search.child_count >= BATCH or index == size - 1:
                ending = store_children(search)
                if ending != GOING_ON:
                    break
    return ending


@cython.cfunc
def pick_turn(search: CompleteSearch) -> cython.int:
    """Take the best node of each level; of few levels take more, so that their keys are fetched together."""
    level: cython.int
    size: cython.int = 0
    before: cython.int = -1
    while before < size < SHORTEST_TURN:
        before = size
        for level in range(search.root.segments_left + 1):
            if search.frontier.best[level] <= search.frontier.worst[level]:
                node: Node = search.frontier.pop(level)
                if node != NO_NODE:
                    prefetch(key_of(search, node))
                    search.turn[size] = node
                    size += 1
    return size


@cython.cfunc
@cython.inline
def key_of(search: CompleteSearch, node: cython.size_t) -> cython.pointer[Word]:
    return search.table.keys + node * search.keys.words


@cython.cfunc
def expand(search: CompleteSearch, node: Node) -> cython.void:
    position = cython.declare(Position)
    child = cython.declare(Position)
    search.keys.unpack(key_of(search, node), cython.address(position))
    index: cython.int
    for index in range(search.game.list_steps(cython.address(position), search.steps)):
        memcpy(cython.address(child), cython.address(position), search.game.position_bytes)
        search.game.play(cython.address(child), search.steps[index].move)
        add_child(search, cython.address(child), node, search.steps[index].score)


@cython.cfunc
@cython.inline
def add_child(search: CompleteSearch, at: At, parent: Node, score: cython.int) -> cython.void:
    key: cython.pointer[Word] = search.child_keys + search.child_count * search.keys.words
    if CHECKS_POSITIONS:
        search.game.check(at)
    search.keys.pack(at, key)
    child: cython.pointer[Child] = search.children + search.child_count
    child[0].hashed, child[0].parent, child[0].score = search.table.locate(key), parent, score
    child[0].ends_search = is_won(at) if search.needs_line else at.segments_left == 0
    child[0].level = at.segments_left
    search.child_count += 1


@cython.cfunc
@cython.exceptval(-1)
def store_children(search: CompleteSearch) -> cython.int:
    index: cython.int
    waiting: cython.int = search.child_count
    search.child_count = 0
    search.frontier.reserve(search.table.size + waiting + 1)
    for index in range(waiting):
        search.table.fetch_match(search.children[index].hashed)
    for index in range(waiting):
        child: Child = search.children[index]
        result: cython.int = search.table.store(
            search.child_keys + index * search.keys.words, child.hashed, child.parent
        )
        if result == FULL:
            return GAVE_UP
        if result == STORED:
            if child.ends_search:
                if search.needs_line:
                    search.recall_line(search.table.size - 1)
                return WON
            search.frontier.push(child.level, child.score, search.table.size - 1)
    return GOING_ON


@cython.cfunc
@cython.exceptval(-1)
def trace(search: CompleteSearch, node: Node) -> cython.int:
    """Fill the line with the nodes that lead to this one."""
    step: cython.size_t = 0
    ancestor: Node = node
    while ancestor:
        ancestor = search.table.parents[ancestor]
        step += 1
    search.start_line(step)
    while node:
        step -= 1
        search.line[step] = node
        node = search.table.parents[node]
    return 0
