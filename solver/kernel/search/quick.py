"""A short, greedy search that wins most deals. A step is only played when its turn comes.

It knows positions by a hash alone, so it can find a win but never proves a loss.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.bits import bit, fingerprint, freecell_shape, highest
from cython.cimports.fcq.solver.kernel.core.budget import Budget
from cython.cimports.fcq.solver.kernel.core.buffer import Block
from cython.cimports.fcq.solver.kernel.core.structs import (
    ALL_CARDS,
    EXHAUSTED,
    GAVE_UP,
    MAX_CHOICES,
    MAX_PILES,
    NO_NODE,
    WON,
    At,
    Choice,
    Node,
    Visit,
    Word,
)
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.search.base import Search
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

BYTES_A_STATE = cython.declare(uint64_t, 1024)  # a visit and its choices, with plenty to spare
MOST_SPELLS = cython.declare(uint64_t, 6)  # of patience, in one search


class QuickSearch(Search):
    visits: cython.pointer[Visit]
    choices: cython.pointer[Choice]
    marks: cython.pointer[uint32_t]  # a hash table of the visits' fingerprints
    size: Node
    mark_mask: Node
    choice_count: Node
    choice_room: Node

    def __init__(self, game: Game, budget: Budget) -> None:
        Search.__init__(self, game, budget)
        self.visit_block, self.choice_block, self.mark_block = Block(), Block(), Block()

    def run(self, patience: uint64_t) -> cython.int:
        """Search until so many states in a row have uncovered no more piles than an earlier one."""
        room: uint64_t = min(
            2 * self.root.piles_left + MOST_SPELLS * patience, self.budget.room(BYTES_A_STATE)
        )
        self.frontier.clear(1)
        self.size = self.choice_count = 0
        self.mark_mask = 4 * bit(highest(room | 1)) - 1
        mark_bytes: cython.size_t = (self.mark_mask + 1) * cython.sizeof(uint32_t)
        self.marks = cython.cast(cython.pointer[uint32_t], self.mark_block.reserve(mark_bytes))
        memset(self.marks, 0, mark_bytes)
        visit_bytes: cython.size_t = (room + 1) * cython.sizeof(Visit)
        self.visits = cython.cast(cython.pointer[Visit], self.visit_block.reserve(visit_bytes))
        self.visits[0].position, self.visits[0].depth = self.root, 0
        try:
            return explore(self, room, patience)
        finally:
            self.budget.states += self.size


@cython.cfunc
@cython.exceptval(-1)
def explore(search: QuickSearch, room: uint64_t, patience: uint64_t) -> cython.int:
    game: Game = search.game
    fewest_piles: cython.int = MAX_PILES
    deadline: uint64_t = room
    while search.size < deadline:
        at: At = cython.address(search.visits[search.size].position)
        if mark(
            search,
            fingerprint(at, freecell_shape().columns)
            if game.is_freecell
            else fingerprint(at, game.shape.columns),
        ):
            search.size += 1
            if at.home.twice == ALL_CARDS:
                recall_line(search, search.size - 1)
                return WON
            if at.piles_left < fewest_piles:
                fewest_piles, deadline = at.piles_left, min(room, search.size + patience)
            expand(search, search.size - 1)

        item: Node = search.frontier.pop(0)
        if item == NO_NODE:
            return EXHAUSTED
        choice: Choice = search.choices[item]
        visit: cython.pointer[Visit] = search.visits + search.size
        at = cython.address(visit[0].position)
        memcpy(at, cython.address(search.visits[choice.parent].position), game.position_bytes)
        game.play(at, choice.move)
        visit[0].move, visit[0].parent = choice.move, choice.parent
        visit[0].depth = search.visits[choice.parent].depth + 1
    return GAVE_UP


@cython.cfunc
@cython.inline
def mark(search: QuickSearch, hashed: Word) -> cython.bint:
    """Note a fingerprint, and say whether it is new."""
    tag: uint32_t = hashed >> 32 | 1
    slot: Node = hashed & search.mark_mask
    while search.marks[slot]:
        if search.marks[slot] == tag:
            return False
        slot = slot + 1 & search.mark_mask
    search.marks[slot] = tag
    return True


@cython.cfunc
@cython.inline
@cython.exceptval(-1)
def expand(search: QuickSearch, node: Node) -> cython.int:
    start: Node = search.choice_count
    if start + MAX_CHOICES > search.choice_room:
        room: Node = 2 * (start + MAX_CHOICES)
        search.choices = cython.cast(
            cython.pointer[Choice], search.choice_block.reserve(room * cython.sizeof(Choice))
        )
        search.frontier.reserve(room)
        search.choice_room = room
    search.choice_count += search.game.list_choices(
        cython.address(search.visits[node].position), search.choices + start
    )
    so_far: cython.int = search.visits[node].depth * search.game.step_cost
    search.frontier.push_choices(search.choices, start, search.choice_count, node, so_far)
    return 0


@cython.cfunc
@cython.exceptval(-1)
def recall_line(search: QuickSearch, node: Node) -> cython.int:
    search.start_line(search.visits[node].depth)
    while node:
        search.line[search.visits[node].depth - 1] = search.visits[node].move
        node = search.visits[node].parent
    return 0
