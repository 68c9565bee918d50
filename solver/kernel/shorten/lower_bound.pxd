from libc.stdint cimport uint64_t

from fcq.solver.kernel.core.cards cimport Cards, DECK_SIZE
from fcq.solver.kernel.core.position cimport At, MAX_SEGMENTS
from fcq.solver.kernel.core.table cimport TranspositionTable
from fcq.solver.kernel.games.game cimport Game
from fcq.solver.kernel.search.structs cimport RECENT_ANSWERS, Answer

cdef class LowerBound:
    cdef Game game
    cdef Cards homing
    cdef Cards blockers[MAX_SEGMENTS]
    cdef int prepare(self, uint64_t most_bytes) except -1
    cdef void release(self) noexcept
    cdef int moves_left(self, At at) except -1 nogil
    cdef Cards gaining_cards(self, At at) noexcept nogil

cdef class TwoDeckBound(LowerBound):
    cdef int moves_left(self, At at) except -1 nogil

cdef class SimonBound(LowerBound):
    cdef int moves_left(self, At at) except -1 nogil

cdef class OneDeckBound(LowerBound):
    cdef TranspositionTable table
    cdef uint64_t room
    cdef Answer recent[RECENT_ANSWERS]
    cdef Cards covers[MAX_SEGMENTS][2]
    cdef Cards gaining[MAX_SEGMENTS]
    cdef int debts[MAX_SEGMENTS]
    cdef Cards covers_over[DECK_SIZE]
    cdef int prepare(self, uint64_t most_bytes) except -1
    cdef void release(self) noexcept
    cdef int moves_left(self, At at) except -1 nogil
    cdef Cards gaining_cards(self, At at) noexcept nogil
