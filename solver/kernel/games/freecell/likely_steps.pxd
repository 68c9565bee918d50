from libc.stdint cimport uint8_t
from fcq.solver.kernel.core.cards cimport Word
from fcq.solver.kernel.core.moves cimport Move, Step
from fcq.solver.kernel.core.position cimport At
from fcq.solver.kernel.games.freecell.outlook cimport *
from fcq.solver.kernel.games.freecell.playing cimport FreeCellPlay
from fcq.solver.kernel.games.freecell.steps cimport FreeCell
from fcq.solver.kernel.games.game cimport Policy

cdef class LikelyFreeCell(FreeCellPlay):
    cdef Policy policy
    cdef Below below[MAX_SEGMENTS]
    cdef Cards quads[8]
    cdef void set_up(self, const uint8_t* board) noexcept
    cdef int list_steps(self, At at, Step* steps) noexcept nogil

cdef class StreamlinedFreeCell(FreeCell):
    cdef bint is_coarse
    cdef int list_steps(self, At at, Step* steps) noexcept nogil
    cdef Word fingerprint(self, At at, At before, Move move) noexcept nogil
