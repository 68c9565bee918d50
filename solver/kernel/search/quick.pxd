from libc.stdint cimport uint32_t, uint64_t

from fcq.solver.kernel.core.buffer cimport Block
from fcq.solver.kernel.search.base cimport Search
from fcq.solver.kernel.core.structs cimport *

cdef class QuickSearch(Search):
    cdef Block visit_block, choice_block, mark_block
    cdef Visit* visits
    cdef Choice* choices
    cdef uint32_t* marks
    cdef Node size, mark_mask, choice_count, choice_room
    cdef int run(self, uint64_t patience) except -1
