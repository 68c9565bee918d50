"""The best-first search that stores every position that can be reached, under an exact key.

Positions are kept in levels, by how many segments are still covered, and each round expands the best of each
level. A dead end deep in the game therefore cannot hold up the whole search, as it would a greedy one.

A blind one knows positions by their game's fingerprint instead, which takes many for one. Its wins are real,
but running out of positions proves nothing. Solvitaire calls such a search a streamliner.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget, Buffer
from cython.cimports.fcq.solver.kernel.core.cards import Word
from cython.cimports.fcq.solver.kernel.core.codes import EXHAUSTED, FULL, GAVE_UP, GOING_ON, STORED, WON
from cython.cimports.fcq.solver.kernel.core.hashing import prefetch
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, NO_NODE, Move, Node, Step, move_of
from cython.cimports.fcq.solver.kernel.core.position import CHECKS_POSITIONS, MAX_SEGMENTS, At, Position
from cython.cimports.fcq.solver.kernel.core.position import is_won
from cython.cimports.fcq.solver.kernel.core.table import Frontier, TranspositionTable
from cython.cimports.fcq.solver.kernel.games.game import Game, Keys
from cython.cimports.fcq.solver.kernel.search.structs import BATCH, ROUNDS_BETWEEN_CHECKS, Child
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcmp, memcpy

# Besides the key: a parent, a link in the frontier, and 4-byte slots that are at least 4/7 full.
BYTES_A_STATE = cython.declare(cython.int, 4 + 4 + 7)
FEWEST_PICKED = cython.declare(cython.int, 16)


class Search:
    """What the searches have in common: a start, and the line of a win."""

    root: Position  # the start, quiet
    line: cython.pointer[Move]  # after a win, its steps
    steps: cython.pointer[Step]
    key: cython.pointer[Word]

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.budget = game, budget
        self.frontier, self.line_buffer = Frontier(), Buffer()

    def start_line(self, length: cython.size_t) -> cython.int:
        self.line = cython.cast(
            cython.pointer[Move], self.line_buffer.reserve((length + 1) * cython.sizeof(Move))
        )
        self.length = length
        return 0

    def trace(self, table: TranspositionTable, node: Node) -> cython.int:
        """Fill the line with the nodes that lead to this one."""
        length: cython.size_t = 0
        ancestor: Node = node
        while ancestor:
            ancestor = table.parents[ancestor]
            length += 1
        self.start_line(length)
        while node:
            length -= 1
            self.line[length] = node
            node = table.parents[node]
        return 0

    def recall_steps(self, table: TranspositionTable, keys: Keys, at: At) -> cython.int:
        """Steps are not stored, so find again the one that leads to each node of the line, moving `at`."""
        child = cython.declare(Position)
        done: cython.size_t
        index: cython.int
        for done in range(self.length):
            wanted: cython.pointer[Word] = table.key_of(self.line[done])
            for index in range(self.game.list_steps(at, self.steps)):
                memcpy(cython.address(child), at, self.game.position_bytes)
                self.game.play(cython.address(child), self.steps[index].move)
                keys.pack(cython.address(child), self.key)
                if memcmp(self.key, wanted, keys.words * cython.sizeof(Word)) == 0:
                    self.line[done] = self.steps[index].move
                    memcpy(at, cython.address(child), self.game.position_bytes)
                    break
            else:
                with cython.gil:
                    raise RuntimeError("the search lost its winning line")
        return 0

    def winning_moves(self) -> bytes:
        return self.game.record_line(self.line, self.length)


class BestFirstSearch(Search):
    keys: Keys
    picked: list[Node]
    children: cython.pointer[Child]
    child_keys: cython.pointer[Word]
    child_count: int

    def __init__(self, game: Game, keys: Keys, budget: Budget, is_blind: bool = False) -> None:
        Search.__init__(self, game, budget)
        self.table, self.keys = TranspositionTable(budget), keys
        self.table.trusts_hashes = is_blind

    def run(self, most_states: uint64_t) -> cython.int:
        self.keys.prepare()
        self.frontier.clear(MAX_SEGMENTS)
        room: uint64_t = self.budget.room(self.keys.words * cython.sizeof(Word) + BYTES_A_STATE)
        self.table.reset(self.keys.words, min(room, most_states))
        try:
            with cython.nogil:
                return explore(self)
        finally:
            self.budget.states += self.table.size
            self.table.release()
            self.frontier.buffer.release()

    def recall_line(self, node: Node) -> cython.int:
        position: Position = self.root
        self.trace(self.table, node)
        return self.recall_steps(self.table, self.keys, cython.address(position))


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def explore(search: BestFirstSearch) -> cython.int:
    search.child_count = 0
    root: At = cython.address(search.root)
    add_child(search, root, root, move_of(0, CELL, HOME), 0, 0)
    ending: cython.int = store_children(search)
    rounds: cython.size_t = 0
    index: cython.int
    while ending == GOING_ON:
        rounds += 1
        if rounds % ROUNDS_BETWEEN_CHECKS == 0:
            search.budget.check_with(search.table.size)
        size: cython.int = pick(search)
        if not size:
            return EXHAUSTED
        for index in range(size):
            expand(search, search.picked[index])
            if search.child_count >= BATCH or index == size - 1:
                ending = store_children(search)
                if ending != GOING_ON:
                    break
    return ending


@cython.cfunc
@cython.nogil
def pick(search: BestFirstSearch) -> cython.int:
    """Take the best node of each level; of few levels take more, so that their keys are fetched together."""
    level: cython.int
    size: cython.int = 0
    before: cython.int = -1
    while before < size < FEWEST_PICKED:
        before = size
        for level in range(search.root.segments_left + 1):
            if search.frontier.best[level] <= search.frontier.worst[level]:
                node: Node = search.frontier.pop(level)
                if node != NO_NODE:
                    prefetch(key_of(search, node))
                    search.picked[size] = node
                    size += 1
    return size


@cython.cfunc
@cython.nogil
@cython.inline
def key_of(search: BestFirstSearch, node: cython.size_t) -> cython.pointer[Word]:
    return search.table.keys + node * search.keys.words


@cython.cfunc
@cython.nogil
def expand(search: BestFirstSearch, node: Node) -> cython.void:
    position = cython.declare(Position)
    child = cython.declare(Position)
    search.keys.unpack(key_of(search, node), cython.address(position))
    index: cython.int
    for index in range(search.game.list_steps(cython.address(position), search.steps)):
        memcpy(cython.address(child), cython.address(position), search.game.position_bytes)
        step: Step = search.steps[index]
        search.game.play(cython.address(child), step.move)
        add_child(search, cython.address(child), cython.address(position), step.move, node, step.score)


@cython.cfunc
@cython.nogil
@cython.inline
def add_child(
    search: BestFirstSearch, at: At, before: At, move: Move, parent: Node, score: cython.int
) -> cython.void:
    key: cython.pointer[Word] = search.child_keys + search.child_count * search.keys.words
    if CHECKS_POSITIONS:
        search.game.check(at)
    search.keys.pack(at, key)
    child: cython.pointer[Child] = search.children + search.child_count
    if search.table.trusts_hashes:
        child.hashed = search.game.fingerprint(at, before, move)
        search.table.fetch_slot(child.hashed)
    else:
        child.hashed = search.table.locate(key)
    child.parent, child.score = parent, score
    child.ends_search, child.level = is_won(at), at.segments_left
    search.child_count += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def store_children(search: BestFirstSearch) -> cython.int:
    index: cython.int
    waiting: cython.int = search.child_count
    search.child_count = 0
    search.frontier.reserve(search.table.size + waiting + 1)
    for index in range(0 if search.table.trusts_hashes else waiting):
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
                search.recall_line(search.table.size - 1)
                return WON
            search.frontier.push(child.level, child.score, search.table.size - 1)
    return GOING_ON
