from fcq.solver.kernel.core.cards cimport Word
from fcq.solver.kernel.core.moves cimport Move, Step
from fcq.solver.kernel.core.position cimport At
from fcq.solver.kernel.games.freecell.steps cimport FreeCell

cdef class StreamlinedFreeCell(FreeCell):
    cdef bint is_coarse
    cdef int list_steps(self, At at, Step* steps) noexcept nogil
    cdef Word fingerprint(self, At at, At before, Move move) noexcept nogil
