"""A short, greedy best-first search that wins most deals. A step is only played when its turn comes.

It knows positions by a fingerprint that is blind to twins, so it can find a win but never proves a loss.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget
from cython.cimports.fcq.solver.kernel.core.buffer import Buffer
from cython.cimports.fcq.solver.kernel.core.cards import Word, bit, highest
from cython.cimports.fcq.solver.kernel.core.codes import EXHAUSTED, GAVE_UP, WON
from cython.cimports.fcq.solver.kernel.core.hashing import blind_fingerprint
from cython.cimports.fcq.solver.kernel.core.moves import MAX_STEPS, NO_NODE, Node, Step
from cython.cimports.fcq.solver.kernel.core.position import (
    CHECKS_POSITIONS,
    MAX_SEGMENTS,
    At,
    Shape,
    freecell_shape,
    is_won,
)
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.search.base import Search
from cython.cimports.fcq.solver.kernel.search.structs import Visit
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

BYTES_A_STATE = cython.declare(uint64_t, 1024)  # a visit and its steps, with plenty to spare
MOST_STALLS = cython.declare(uint64_t, 6)  # one search stores about so many times its stall limit at most


class QuickSearch(Search):
    visits: cython.pointer[Visit]
    listed: cython.pointer[Step]  # the steps of all the visits
    marks: cython.pointer[uint32_t]  # a hash table of the visits' fingerprints
    size: Node
    mark_mask: Node
    step_count: Node
    step_room: Node

    def __init__(self, game: Game, budget: Budget) -> None:
        Search.__init__(self, game, budget)
        self.visit_buffer, self.step_buffer, self.mark_buffer = Buffer(), Buffer(), Buffer()

    def run(self, stall_limit: uint64_t) -> cython.int:
        """Search until so many states in a row have uncovered no more segments than an earlier one."""
        room: uint64_t = min(
            2 * self.root.segments_left + MOST_STALLS * stall_limit, self.budget.room(BYTES_A_STATE)
        )
        self.frontier.clear(1)
        self.size = self.step_count = 0
        self.mark_mask = 4 * bit(highest(room | 1)) - 1
        mark_bytes: cython.size_t = (self.mark_mask + 1) * cython.sizeof(uint32_t)
        self.marks = cython.cast(cython.pointer[uint32_t], self.mark_buffer.reserve(mark_bytes))
        memset(self.marks, 0, mark_bytes)
        visit_bytes: cython.size_t = (room + 1) * cython.sizeof(Visit)
        self.visits = cython.cast(cython.pointer[Visit], self.visit_buffer.reserve(visit_bytes))
        self.visits[0].position, self.visits[0].depth = self.root, 0
        try:
            return explore(self, room, stall_limit)
        finally:
            self.budget.states += self.size


@cython.cfunc
@cython.exceptval(-1)
def explore(search: QuickSearch, room: uint64_t, stall_limit: uint64_t) -> cython.int:
    game: Game = search.game
    fewest_segments: cython.int = MAX_SEGMENTS
    deadline: uint64_t = room
    while search.size < deadline:
        at: At = cython.address(search.visits[search.size].position)
        if mark(search, fingerprint_in(game, at)):
            search.size += 1
            if CHECKS_POSITIONS:
                game.check(at)
            if is_won(at):
                recall_line(search, search.size - 1)
                return WON
            if at.segments_left < fewest_segments:
                fewest_segments, deadline = at.segments_left, min(room, search.size + stall_limit)
            expand(search, search.size - 1)

        item: Node = search.frontier.pop(0)
        if item == NO_NODE:
            return EXHAUSTED
        step: Step = search.listed[item]
        visit: cython.pointer[Visit] = search.visits + search.size
        at = cython.address(visit[0].position)
        memcpy(at, cython.address(search.visits[step.parent].position), game.position_bytes)
        game.play(at, step.move)
        visit[0].move, visit[0].parent = step.move, step.parent
        visit[0].depth = search.visits[step.parent].depth + 1
    return GAVE_UP


@cython.cfunc
@cython.inline
def fingerprint_in(game: Game, at: At) -> Word:
    usual: Shape = freecell_shape()  # constants, so that the loop is unrolled
    if game.shape.columns == usual.columns and game.twins_by == usual.built_by:
        return blind_fingerprint(at, usual.columns, usual.built_by)
    return blind_fingerprint(at, game.shape.columns, game.twins_by)


@cython.cfunc
@cython.inline
def mark(search: QuickSearch, hashed: Word) -> cython.bint:
    """Note a fingerprint, and say whether it is new."""
    tag: uint32_t = (hashed >> 32) | 1
    slot: Node = hashed & search.mark_mask
    while search.marks[slot]:
        if search.marks[slot] == tag:
            return False
        slot = (slot + 1) & search.mark_mask
    search.marks[slot] = tag
    return True


@cython.cfunc
@cython.inline
@cython.exceptval(-1)
def expand(search: QuickSearch, node: Node) -> cython.int:
    start: Node = search.step_count
    if start + MAX_STEPS > search.step_room:
        room: Node = 2 * (start + MAX_STEPS)
        search.listed = cython.cast(
            cython.pointer[Step], search.step_buffer.reserve(room * cython.sizeof(Step))
        )
        search.frontier.reserve(room)
        search.step_room = room
    search.step_count += search.game.list_steps(
        cython.address(search.visits[node].position), search.listed + start
    )
    so_far: cython.int = search.visits[node].depth * search.game.step_cost
    search.frontier.push_steps(search.listed, start, search.step_count, node, so_far)
    return 0


@cython.cfunc
@cython.exceptval(-1)
def recall_line(search: QuickSearch, node: Node) -> cython.int:
    search.start_line(search.visits[node].depth)
    while node:
        search.line[search.visits[node].depth - 1] = search.visits[node].move
        node = search.visits[node].parent
    return 0
