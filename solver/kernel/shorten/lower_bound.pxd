from libc.stdint cimport uint64_t

from fcq.solver.kernel.games.game cimport Game
from fcq.solver.kernel.core.structs cimport *
from fcq.solver.kernel.core.table cimport Table

cdef class Bound:
    cdef Game game
    cdef Table table
    cdef uint64_t room
    cdef Cards blockers[MAX_PILES]
    cdef Cards lids[MAX_PILES]
    cdef int debts[MAX_PILES]
    cdef Cards lids_over[DECK_SIZE]
    cdef int prepare(self, uint64_t most_bytes) except -1
    cdef int moves_left(self, At at) except -1
