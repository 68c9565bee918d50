from fcq.solver.kernel.games.freecell.steps cimport FreeCell
from fcq.solver.kernel.games.keys cimport Keys
from fcq.solver.kernel.core.structs cimport *

cdef class BlurredGame(FreeCell):
    cdef Cards sharp
    cdef int list_choices(self, At at, Choice* choices) noexcept
    cdef void play(self, At at, Move move) noexcept
    cdef Cards in_doubt(self, At at) noexcept

cdef class BlurredKeys(Keys):
    cdef int codes[MAX_COLUMNS + HOME_CODES]
    cdef Cards places[MAX_COLUMNS]
    cdef Cards sharp
    cdef void prepare(self) noexcept
    cdef void pack(self, At at, Word* key) noexcept
    cdef void unpack(self, Word* key, At at) noexcept
