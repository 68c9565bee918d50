from fcq.solver.kernel.core.budget cimport Budget
from fcq.solver.kernel.core.frontier cimport Frontier
from fcq.solver.kernel.games.game cimport Game
from fcq.solver.kernel.core.buffer cimport Block
from fcq.solver.kernel.core.structs cimport *

cdef class Search:
    cdef Game game
    cdef Budget budget
    cdef Frontier frontier
    cdef Block line_block
    cdef Move* line
    cdef size_t length
    cdef Position root
    cdef int start_line(self, size_t length) except -1
