from libc.stdint cimport uint64_t

from fcq.solver.kernel.core.budget cimport Budget
from fcq.solver.kernel.core.position cimport Position
from fcq.solver.kernel.games.freecell.relaxation cimport Relaxation
from fcq.solver.kernel.games.keys cimport Keys
from fcq.solver.kernel.search.layer cimport Layer

cdef class Layers:
    cdef Relaxation game
    cdef Keys keys
    cdef Budget budget
    cdef object weights, plan
    cdef Position root
    cdef Layer first, real, closed
    cdef list between
    cdef int turns_pinned
    cdef int begin(self, bytes board) except -1
    cdef void release(self) noexcept
    cdef int search(self, uint64_t states) except -1
    cdef object proof(self)
    cdef bytes winning_moves(self)
