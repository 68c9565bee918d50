"""Writes a winning line down as a player's moves, giving each cell its number.

A packed move is two bytes, low byte first: source | (cards - 1) << 5 | target << 9. Columns count
from 0, cells from 20, and 32 is the foundations. A move from those is card | target << 9 | 1 << 15.
"""

import cython
from cython.cimports.fcq.solver.kernel.core.buffer import Buffer
from cython.cimports.fcq.solver.kernel.core.moves import CELL, HOME, TAKEN_BACK
from cython.cimports.fcq.solver.kernel.core.position import GAP
from cython.cimports.libc.stdint import uint8_t, uint16_t

MOST_MOVES_A_STEP = cython.declare(cython.int, 256)  # every card home, and every cell filled and emptied
STRUCK_OUT = cython.declare(uint16_t, 0xFFFF)


class MoveRecorder:
    moves: cython.pointer[uint16_t]
    cells: list[int]
    last_use: list[int]  # for each place, the last move that touched it

    def __init__(self) -> None:
        self.buffer = Buffer()

    def begin(self, cells: cython.pointer[cython.const[uint8_t]], cell_count: cython.int) -> None:
        place: cython.int
        self.length, self.cell_count, self.last_run = 0, cell_count, -1
        for place in range(cell_count):
            self.cells[place] = cells[place]
        for place in range(HOME + 1):
            self.last_use[place] = -1

    def make_room(self) -> cython.int:
        """Call this before each step of the search's line."""
        size: cython.size_t = (self.length + MOST_MOVES_A_STEP) * cython.sizeof(uint16_t)
        self.moves = cython.cast(cython.pointer[uint16_t], self.buffer.reserve(size))
        return 0

    def note(self, card: cython.int, cards: cython.int, source: cython.int, target: cython.int) -> None:
        if source == CELL:
            source += cell_holding(self, card)
            self.cells[source - CELL] = GAP
        elif cards == 1 and source != HOME and is_idle_drop(self, self.last_use[source]):
            # The card need not have left its cell, so it goes on from there.
            drop: cython.int = self.last_use[source]
            self.last_use[source] = -1
            source = self.moves[drop] & 31
            self.moves[drop] = STRUCK_OUT
            self.last_use[source] = -1
            if target == CELL:
                self.cells[source - CELL] = card
                return
        if target == CELL:
            target += cell_holding(self, GAP)
            self.cells[target - CELL] = card
        if cards > 1:
            self.last_run = self.length
        self.last_use[source] = self.last_use[target] = self.length
        leaving: cython.int = TAKEN_BACK | card if source == HOME else source | (cards - 1) << 5
        self.moves[self.length] = leaving | target << 9
        self.length += 1

    def finish(self) -> bytes:
        index: cython.int
        size: cython.int = 0
        packed: cython.pointer[uint8_t] = cython.cast(cython.pointer[uint8_t], self.moves)
        for index in range(self.length):
            move: uint16_t = self.moves[index]
            packed[size], packed[size + 1] = move & 255, move >> 8
            size += 2 * (move != STRUCK_OUT)
        return cython.cast(bytes, packed[:size])


@cython.cfunc
@cython.nogil
@cython.inline
def cell_holding(recorder: MoveRecorder, card: cython.int) -> cython.int:
    cell: cython.int
    found: cython.int = 0
    for cell in range(recorder.cell_count - 1, -1, -1):
        found = cell if recorder.cells[cell] == card else found
    return found


@cython.cfunc
@cython.nogil
@cython.inline
def is_idle_drop(recorder: MoveRecorder, index: cython.int) -> cython.bint:
    """Whether a move emptied a cell that no later move has used, not even as room for a run."""
    if index <= recorder.last_run or recorder.moves[index] & TAKEN_BACK:
        return False
    source: cython.int = recorder.moves[index] & 31
    return source >= CELL and recorder.last_use[source] == index
