"""A short search that wins most deals, by following a policy. A step is only played when its turn comes.

It descends by the likeliest steps to a dead end, and then goes on from the least surprising step that it has
passed over. A step's surprise is how far its score lies above its best sibling's, plus most of its parent's
surprise. So an early doubt is soon looked at again, as in Levin tree search (Orseau and others, 2018).

It knows positions by a fingerprint that is blind to twins, so it can find a win but never proves a loss.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget, Buffer
from cython.cimports.fcq.solver.kernel.core.cards import Word
from cython.cimports.fcq.solver.kernel.core.codes import GAVE_UP, WON
from cython.cimports.fcq.solver.kernel.core.hashing import blind_fingerprint
from cython.cimports.fcq.solver.kernel.core.moves import MAX_STEPS, MOST_MOVES_A_STEP, NO_NODE, Move, Node
from cython.cimports.fcq.solver.kernel.core.moves import Step
from cython.cimports.fcq.solver.kernel.core.position import CHECKS_POSITIONS, At, Shape, freecell_shape
from cython.cimports.fcq.solver.kernel.core.position import is_won
from cython.cimports.fcq.solver.kernel.core.table import Frontier
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.search.structs import Visit
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

BYTES_A_STATE = cython.declare(uint64_t, 1024)  # a visit and its steps, with plenty to spare
MOST_KEPT = cython.declare(Node, 2000)  # states whose memory is kept for the next board, unseen by the limit
FIRST_MARKS = cython.declare(Node, 512)
TENTHS_INHERITED = cython.declare(cython.int, 9)  # of a parent's surprise


class QuickSearch:
    visits: cython.pointer[Visit]
    listed: cython.pointer[Step]  # the steps that the visits passed over
    marks: cython.pointer[uint32_t]  # a hash table of the visits' fingerprints
    trail: cython.pointer[Move]  # the moves that led to each visit from its parent
    trail_length: cython.size_t
    size: Node
    mark_mask: Node
    step_count: Node
    step_room: Node
    queued: Node  # how many visits have their steps in the frontier

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.budget, self.frontier, self.trail_buffer = game, budget, Frontier(), Buffer()
        self.visit_buffer, self.step_buffer, self.mark_buffer = Buffer(), Buffer(), Buffer()

    def run(self, most_states: uint64_t) -> bytes | None:
        """Packed moves that win the board that the game is set up for; or None, which proves nothing."""
        visit_bytes: cython.size_t = (most_states + 1) * cython.sizeof(Visit)
        self.visits = cython.cast(cython.pointer[Visit], self.visit_buffer.reserve(visit_bytes))
        self.frontier.clear(1)
        self.size = self.step_count = self.queued = 0
        self.visits.position = self.game.start
        self.trail_length = 0
        make_marks(self, FIRST_MARKS)
        lay_trail(self)
        self.game.settle(cython.address(self.visits.position))
        try:
            ending: cython.int = explore(self, min(most_states, self.budget.room(BYTES_A_STATE)))
            return winning_moves(self) if ending == WON else None
        finally:
            self.game.trail = cython.NULL
            self.budget.states += self.size
            if self.size > MOST_KEPT:
                self.visit_buffer.release()
                self.step_buffer.release()
                self.trail_buffer.release()
                self.mark_buffer.release()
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
        if 4 * search.size > search.mark_mask:
            make_marks(search, 8 * (search.mark_mask + 1))
        search.visits[search.size].fingerprint = fingerprint_in(game, at)
        if mark(search, search.visits[search.size].fingerprint):
            search.visits[search.size].trail_start = search.trail_length
            search.size, search.trail_length = search.size + 1, game.trail - search.trail
            if CHECKS_POSITIONS:
                game.check(at)
            if is_won(at):
                return WON
            can_descend = expand(search, search.size - 1, surprise, cython.address(step))
        if not can_descend and not go_back(search, cython.address(step)):
            break

        visit: cython.pointer[Visit] = search.visits + search.size
        at = cython.address(visit.position)
        memcpy(at, cython.address(search.visits[step.parent].position), game.position_bytes)
        lay_trail(search)
        game.play(at, step.move)
        visit.parent = step.parent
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
@cython.exceptval(-1)
def make_marks(search: QuickSearch, slots: Node) -> cython.int:
    """The table starts small, so that an easy deal stays in the processor's nearest cache."""
    search.mark_mask = slots - 1
    search.marks = cython.cast(
        cython.pointer[uint32_t], search.mark_buffer.reserve(slots * cython.sizeof(uint32_t))
    )
    memset(search.marks, 0, slots * cython.sizeof(uint32_t))
    node: Node
    for node in range(search.size):
        mark(search, search.visits[node].fingerprint)
    return 0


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
@cython.inline
@cython.exceptval(-1)
def lay_trail(search: QuickSearch) -> cython.int:
    """Have the game note the next step's moves, so that a win need not be played again."""
    size: cython.size_t = (search.trail_length + MOST_MOVES_A_STEP) * cython.sizeof(Move)
    if size > search.trail_buffer.size:
        search.trail = cython.cast(cython.pointer[Move], search.trail_buffer.reserve(size))
    search.game.trail = search.trail + search.trail_length
    return 0


@cython.cfunc
def winning_moves(search: QuickSearch) -> bytes:
    """The moves that led to the last visit."""
    visits: cython.pointer[Visit] = search.visits
    visits[search.size].trail_start = search.trail_length
    node: Node = search.size - 1
    visits[node].heir = NO_NODE
    while node:
        visits[visits[node].parent].heir = node
        node = visits[node].parent
    search.game.recorder.begin(search.game.first_cells, search.game.cell_count)
    while node != NO_NODE:
        start: Node = node
        while visits[node].heir == node + 1:
            node += 1
        search.game.recorder.transcribe(
            search.trail + visits[start].trail_start, search.trail + visits[node + 1].trail_start
        )
        node = visits[node].heir
    return search.game.recorder.finish()
