from fcq.solver.kernel.games.freecell.evaluation cimport FreeCellSurvey
from fcq.solver.kernel.core.structs cimport *

cdef class FreeCell(FreeCellSurvey):
    cdef int list_choices(self, At at, Choice* choices) noexcept
