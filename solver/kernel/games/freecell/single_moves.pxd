from fcq.solver.kernel.core.moves cimport Move, Step
from fcq.solver.kernel.core.position cimport At
from fcq.solver.kernel.games.freecell.evaluation cimport EvaluatedFreeCell

cdef class SingleMoveFreeCell(EvaluatedFreeCell):
    cdef int list_steps(self, At at, Step* steps) noexcept nogil
    cdef int list_homeward(self, At at, Step* steps) noexcept nogil
    cdef void play(self, At at, Move move) noexcept nogil
