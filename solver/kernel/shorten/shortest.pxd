from libc.stdint cimport uint64_t

from fcq.solver.kernel.core.buffer cimport Buffer
from fcq.solver.kernel.core.moves cimport MAX_STEPS
from fcq.solver.kernel.search.best_first cimport BestFirstSearch
from fcq.solver.kernel.search.structs cimport BATCH, Reached
from fcq.solver.kernel.shorten.lower_bound cimport LowerBound

cdef class ShortestSearch(BestFirstSearch):
    cdef LowerBound bound
    cdef list ends
    cdef Reached reached[BATCH + MAX_STEPS]
    cdef Reached* stack
    cdef Buffer stack_buffer
    cdef int stacked
    cdef uint64_t expanded, counted
    cdef int begin(self, bytes board, object weights) except -1
    cdef int deepen(self) except -1
    cdef void release(self) noexcept
