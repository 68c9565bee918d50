from fcq.solver.kernel.games.freecell.evaluation cimport FreeCellSurvey
from fcq.solver.kernel.core.structs cimport *

cdef class PlainFreeCell(FreeCellSurvey):
    cdef int list_choices(self, At at, Choice* choices) noexcept
    cdef void play(self, At at, Move move) noexcept
