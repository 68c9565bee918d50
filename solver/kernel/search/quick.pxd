from libc.stdint cimport uint32_t, uint64_t

from fcq.solver.kernel.core.budget cimport Budget, Buffer
from fcq.solver.kernel.core.moves cimport Move, Node, Step
from fcq.solver.kernel.core.table cimport Frontier
from fcq.solver.kernel.games.game cimport Game
from fcq.solver.kernel.search.structs cimport Visit

cdef class QuickSearch:
    cdef Game game
    cdef Budget budget
    cdef Frontier frontier
    cdef Buffer visit_buffer, step_buffer, mark_buffer, trail_buffer
    cdef Visit* visits
    cdef Step* listed
    cdef uint32_t* marks
    cdef Move* trail
    cdef size_t trail_length
    cdef Node size, mark_mask, step_count, step_room, queued
    cdef bytes run(self, uint64_t most_states)
