from fcq.solver.kernel.core.cards cimport Cards
from fcq.solver.kernel.core.moves cimport Move, Step
from fcq.solver.kernel.core.position cimport At
from fcq.solver.kernel.games.freecell.steps cimport FreeCell

cdef class Relaxation(FreeCell):
    cdef Cards pinned
    cdef Cards in_doubt(self, At at) noexcept nogil
    cdef int list_steps(self, At at, Step* steps) noexcept nogil
    cdef void play(self, At at, Move move) noexcept nogil
