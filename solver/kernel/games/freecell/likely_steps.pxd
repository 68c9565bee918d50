from libc.stdint cimport uint8_t

from fcq.solver.kernel.core.moves cimport Step
from fcq.solver.kernel.games.freecell.outlook cimport *
from fcq.solver.kernel.games.freecell.playing cimport FreeCellPlay
from fcq.solver.kernel.games.policy cimport Policy

cdef class LikelyFreeCell(FreeCellPlay):
    cdef Policy policy
    cdef Below below[MAX_SEGMENTS]
    cdef void set_up(self, const uint8_t* board) noexcept
    cdef int list_steps(self, At at, Step* steps) noexcept nogil
