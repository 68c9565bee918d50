"""A short, greedy search that wins most deals. A step is only played when its turn comes.

It knows positions by a hash alone, so it can find a win but never proves a loss.
"""

import cython
from cython.cimports.fcq.solver.kernel.bits import scramble
from cython.cimports.fcq.solver.kernel.budget import Budget
from cython.cimports.fcq.solver.kernel.game import Game
from cython.cimports.fcq.solver.kernel.memory import Block
from cython.cimports.fcq.solver.kernel.search import Search
from cython.cimports.fcq.solver.kernel.structs import (
    ALL_CARDS,
    EXHAUSTED,
    GAVE_UP,
    MAX_CHOICES,
    NO_NODE,
    STORED,
    WON,
    At,
    Choice,
    Node,
    Visit,
    Word,
)
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy

BYTES_A_STATE = cython.declare(uint64_t, 1024)  # a visit and its choices, with plenty to spare


class QuickSearch(Search):
    visits: cython.pointer[Visit]
    choices: cython.pointer[Choice]
    choice_count: Node
    choice_room: Node

    def __init__(self, game: Game, budget: Budget) -> None:
        Search.__init__(self, game, budget)
        self.visit_block, self.choice_block = Block(), Block()

    def run(self, most_states: uint64_t) -> cython.int:
        room: uint64_t = min(most_states, self.budget.room(BYTES_A_STATE))
        self.table.reset(1, room)
        self.frontier.clear(1)
        self.choice_count = 0
        self.visits = cython.cast(
            cython.pointer[Visit], self.visit_block.reserve((room + 1) * cython.sizeof(Visit))
        )
        self.visits[0].position, self.visits[0].depth = self.root, 0
        try:
            return explore(self, room)
        finally:
            self.budget.states += self.table.size


@cython.cfunc
@cython.exceptval(-1)
def explore(search: QuickSearch, room: uint64_t) -> cython.int:
    game: Game = search.game
    parent: Node = 0
    while search.table.size < room:
        node: Node = search.table.size
        at: At = cython.address(search.visits[node].position)
        key: Word = fingerprint(game, at)
        if (
            search.table.store(cython.address(key), search.table.locate(cython.address(key)), parent)
            == STORED
        ):
            if at.home.twice == ALL_CARDS:
                recall_line(search, node)
                return WON
            expand(search, node)
            node += 1

        item: Node = search.frontier.pop(0)
        if item == NO_NODE:
            return EXHAUSTED
        parent = search.choices[item].parent
        at = cython.address(search.visits[node].position)
        memcpy(at, cython.address(search.visits[parent].position), game.position_bytes)
        game.play(at, search.choices[item].move)
        search.visits[node].move = search.choices[item].move
        search.visits[node].depth = search.visits[parent].depth + 1
    return GAVE_UP


@cython.cfunc
@cython.inline
def fingerprint(game: Game, at: At) -> Word:
    """A sum, so that the order of the columns does not count. The foundations hold whatever is left."""
    column: cython.int
    total: Word = scramble(scramble(at.cells.once) + at.cells.twice)
    for column in range(game.column_count):
        total += scramble(at.columns[column])
    return total


@cython.cfunc
@cython.inline
@cython.exceptval(-1)
def expand(search: QuickSearch, node: Node) -> cython.int:
    start: Node = search.choice_count
    if start + MAX_CHOICES > search.choice_room:
        search.choice_room = 2 * (start + MAX_CHOICES)
        size: cython.size_t = search.choice_room * cython.sizeof(Choice)
        search.choices = cython.cast(cython.pointer[Choice], search.choice_block.reserve(size))
        search.frontier.reserve(search.choice_room)
    search.choice_count += search.game.list_choices(
        cython.address(search.visits[node].position), search.choices + start
    )
    so_far: cython.int = search.visits[node].depth * search.game.step_cost
    item: Node
    for item in range(start, search.choice_count):
        search.choices[item].parent = node
        search.choices[item].score += so_far
    search.frontier.push_choices(search.choices, start, search.choice_count)
    return 0


@cython.cfunc
@cython.exceptval(-1)
def recall_line(search: QuickSearch, node: Node) -> cython.int:
    search.trace(node)
    step: cython.size_t
    for step in range(search.length):
        search.line[step] = search.visits[search.line[step]].move
    return 0
