from fcq.solver.kernel.freecell_survey cimport FreeCellSurvey
from fcq.solver.kernel.structs cimport *

cdef class FreeCell(FreeCellSurvey):
    cdef int list_choices(self, At at, Choice* choices) noexcept
