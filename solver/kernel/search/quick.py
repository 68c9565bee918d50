"""A short search that wins most deals, by following a policy. A step is only played when its turn comes.

It descends by the likeliest steps to a dead end, and then goes on from the least surprising step that it has
passed over. A step's surprise is how far its score lies above its best sibling's, plus most of its parent's
surprise. So an early doubt is soon looked at again, as in Levin tree search (Orseau and others, 2018).

It knows positions by a fingerprint that is blind to twins, so it can find a win but never proves a loss.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget, Buffer
from cython.cimports.fcq.solver.kernel.core.cards import Word, bit, highest
from cython.cimports.fcq.solver.kernel.core.codes import GAVE_UP, WON
from cython.cimports.fcq.solver.kernel.core.hashing import blind_fingerprint
from cython.cimports.fcq.solver.kernel.core.moves import MAX_STEPS, NO_NODE, Node, Step
from cython.cimports.fcq.solver.kernel.core.position import CHECKS_POSITIONS, At, Shape, freecell_shape
from cython.cimports.fcq.solver.kernel.core.position import is_won
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.search.best_first import Search
from cython.cimports.fcq.solver.kernel.search.structs import Visit
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

BYTES_A_STATE = cython.declare(uint64_t, 1024)  # a visit and its steps, with plenty to spare
MOST_KEPT = cython.declare(Node, 2000)  # states whose memory is kept for the next board, unseen by the limit
TENTHS_INHERITED = cython.declare(cython.int, 9)  # of a parent's surprise


class QuickSearch(Search):
    visits: cython.pointer[Visit]
    listed: cython.pointer[Step]  # the steps that the visits passed over
    marks: cython.pointer[uint32_t]  # a hash table of the visits' fingerprints
    size: Node
    mark_mask: Node
    step_count: Node
    step_room: Node
    queued: Node  # how many visits have their steps in the frontier

    def __init__(self, game: Game, budget: Budget, most_states: uint64_t) -> None:
        Search.__init__(self, game, budget)
        self.visit_buffer, self.step_buffer, self.mark_buffer = Buffer(), Buffer(), Buffer()
        self.most_states, self.mark_mask = most_states, 4 * bit(highest(most_states | 1)) - 1
        mark_bytes: cython.size_t = (self.mark_mask + 1) * cython.sizeof(uint32_t)
        self.marks = cython.cast(cython.pointer[uint32_t], self.mark_buffer.reserve(mark_bytes))
        memset(self.marks, 0, mark_bytes)

    def run(self) -> cython.int:
        """Search the board that the game has been set up for."""
        visit_bytes: cython.size_t = (self.most_states + 1) * cython.sizeof(Visit)
        self.visits = cython.cast(cython.pointer[Visit], self.visit_buffer.reserve(visit_bytes))
        self.frontier.clear(1)
        self.size = self.step_count = self.queued = 0
        self.visits.position = self.game.start
        self.game.settle(cython.address(self.visits.position))
        node: Node
        try:
            return explore(self, min(self.most_states, self.budget.room(BYTES_A_STATE)))
        finally:
            self.budget.states += self.size
            for node in range(self.size):
                self.marks[self.visits[node].slot] = 0
            if self.size > MOST_KEPT:
                self.visit_buffer.release()
                self.step_buffer.release()
                self.frontier.buffer.release()
                self.step_room = 0


@cython.cfunc
@cython.exceptval(-1)
def explore(search: QuickSearch, room: uint64_t) -> cython.int:
    game: Game = search.game
    step = cython.declare(Step)
    step.move = step.score = step.parent = 0
    surprise: cython.int = 0
    while search.size < room:
        at: At = cython.address(search.visits[search.size].position)
        can_descend: cython.bint = False
        if mark(search, fingerprint_in(game, at)):
            search.size += 1
            if CHECKS_POSITIONS:
                game.check(at)
            if is_won(at):
                recall_line(search, search.size - 1)
                return WON
            can_descend = expand(search, search.size - 1, surprise, cython.address(step))
        if not can_descend and not go_back(search, cython.address(step)):
            break

        visit: cython.pointer[Visit] = search.visits + search.size
        at = cython.address(visit.position)
        memcpy(at, cython.address(search.visits[step.parent].position), game.position_bytes)
        game.play(at, step.move)
        visit.move, visit.parent = step.move, step.parent
        surprise = search.visits[step.parent].offset + step.score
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
    """Note the next visit's fingerprint, and say whether it is new."""
    tag: uint32_t = (hashed >> 32) | 1
    slot: Node = hashed & search.mark_mask
    while search.marks[slot]:
        if search.marks[slot] == tag:
            return False
        slot = (slot + 1) & search.mark_mask
    search.marks[slot], search.visits[search.size].slot = tag, slot
    return True


@cython.cfunc
@cython.inline
@cython.exceptval(-1)
def expand(
    search: QuickSearch, node: Node, surprise: cython.int, likeliest: cython.pointer[Step]
) -> cython.int:
    """List a visit's steps and take out the likeliest, if it has any."""
    if search.step_count + MAX_STEPS > search.step_room:
        room: Node = 2 * (search.step_count + MAX_STEPS)
        search.listed = cython.cast(
            cython.pointer[Step], search.step_buffer.reserve(room * cython.sizeof(Step))
        )
        search.frontier.reserve(room)
        search.step_room = room
    visit: cython.pointer[Visit] = search.visits + node
    steps: cython.pointer[Step] = search.listed + search.step_count
    size: cython.int = search.game.list_steps(cython.address(visit.position), steps)
    if size:
        best: cython.int = steps.score * MAX_STEPS  # a score and its index in one, which needs no branch
        index: cython.int
        for index in range(1, size):
            best = min(best, steps[index].score * MAX_STEPS + index)
        index = best & (MAX_STEPS - 1)
        likeliest[0], steps[index] = steps[index], steps[size - 1]
        likeliest.parent = node
        visit.offset = surprise * TENTHS_INHERITED // 10 - likeliest.score
        search.step_count += size - 1
    visit.end = search.step_count
    return size != 0


@cython.cfunc
def go_back(search: QuickSearch, step: cython.pointer[Step]) -> cython.bint:
    """Take the least surprising step, if any is left. Most deals never get here, and need no frontier."""
    node: Node
    for node in range(search.queued, search.size):
        start: Node = search.visits[node - 1].end if node else 0
        search.frontier.push_steps(
            search.listed, start, search.visits[node].end, node, search.visits[node].offset
        )
    search.queued = search.size
    item: Node = search.frontier.pop(0)
    if item != NO_NODE:
        step[0] = search.listed[item]
    return item != NO_NODE


@cython.cfunc
@cython.exceptval(-1)
def recall_line(search: QuickSearch, last: Node) -> cython.int:
    length: cython.size_t = 0
    node: Node = last
    while node:
        node = search.visits[node].parent
        length += 1
    search.start_line(length)
    while last:
        length -= 1
        search.line[length] = search.visits[last].move
        last = search.visits[last].parent
    return 0
