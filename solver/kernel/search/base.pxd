from fcq.solver.kernel.core.budget cimport Budget
from fcq.solver.kernel.core.buffer cimport Buffer
from fcq.solver.kernel.core.frontier cimport Frontier
from fcq.solver.kernel.core.moves cimport Move
from fcq.solver.kernel.core.position cimport Position
from fcq.solver.kernel.games.game cimport Game

cdef class Search:
    cdef Game game
    cdef Budget budget
    cdef Frontier frontier
    cdef Buffer line_buffer
    cdef Move* line
    cdef size_t length
    cdef Position root
    cdef int start_line(self, size_t length) except -1
