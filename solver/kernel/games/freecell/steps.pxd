from fcq.solver.kernel.core.moves cimport Step
from fcq.solver.kernel.core.position cimport At
from fcq.solver.kernel.games.freecell.evaluation cimport EvaluatedFreeCell

cdef class FreeCell(EvaluatedFreeCell):
    cdef int list_steps(self, At at, Step* steps) noexcept nogil
    cdef int list_unscored(self, At at, Step* steps) noexcept nogil
    cdef int list_outlined(self, At at, Step* steps) noexcept nogil
