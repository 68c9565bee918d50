from libc.stdint cimport uint32_t, uint64_t

from fcq.solver.kernel.core.budget cimport Buffer
from fcq.solver.kernel.core.moves cimport Node, Step
from fcq.solver.kernel.search.best_first cimport Search
from fcq.solver.kernel.search.structs cimport Visit

cdef class QuickSearch(Search):
    cdef Buffer visit_buffer, step_buffer, mark_buffer
    cdef Visit* visits
    cdef Step* listed
    cdef uint32_t* marks
    cdef uint64_t most_states
    cdef Node size, mark_mask, step_count, step_room, queued
    cdef int run(self) except -1
