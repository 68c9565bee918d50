from libc.stdint cimport uint8_t, uint64_t

from fcq.solver.kernel.shorten.beam cimport BeamSearch
from fcq.solver.kernel.core.budget cimport Budget
from fcq.solver.kernel.games.game cimport Game
from fcq.solver.kernel.referee cimport Referee

cdef class Shortener:
    cdef Game game
    cdef Budget budget
    cdef Referee referee
    cdef BeamSearch beam
    cdef object weights
    cdef const uint8_t* board
    cdef bytes best
    cdef uint64_t width
    cdef int free_moves, lower_bound
    cdef int begin(self, const uint8_t* board) except -1
    cdef int shorten(self, bytes win) except -1
    cdef void finish(self) noexcept
    cdef int prove(self) except -1
