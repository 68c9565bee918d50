from libc.stdint cimport uint16_t, uint64_t

from fcq.solver.kernel.shorten.lower_bound cimport Bound
from fcq.solver.kernel.search.complete cimport CompleteSearch
from fcq.solver.kernel.core.buffer cimport Block
from fcq.solver.kernel.core.structs cimport *
from fcq.solver.kernel.core.table cimport Table

cdef class BeamSearch(CompleteSearch):
    cdef Bound bound
    cdef Choice moves[MAX_CHOICES]
    cdef Table guide
    cdef Block anchor_block
    cdef uint16_t* anchors
    cdef bint is_guided, is_ranked
    cdef int depth, most_moves, par, bound_weight
    cdef uint64_t widest
    cdef int sweep(self, uint64_t width, int most_moves, bint is_guided) except -1
