from libc.stdint cimport uint8_t

from fcq.solver.kernel.core.moves cimport Step
from fcq.solver.kernel.core.position cimport At
from fcq.solver.kernel.games.policy cimport Policy
from fcq.solver.kernel.games.simon cimport Simon

cdef class LikelySimon(Simon):
    cdef Policy policy
    cdef void set_up(self, const uint8_t* board) noexcept
    cdef int list_steps(self, At at, Step* steps) noexcept nogil
