from fcq.solver.kernel.core.cards cimport Cards, Word
from fcq.solver.kernel.core.moves cimport Move, Step
from fcq.solver.kernel.core.position cimport At, MAX_COLUMNS
from fcq.solver.kernel.games.freecell.relaxed_codes cimport HOME_CODES
from fcq.solver.kernel.games.freecell.steps cimport FreeCell
from fcq.solver.kernel.games.keys cimport Keys

cdef class Relaxation(FreeCell):
    cdef Cards pinned
    cdef int list_steps(self, At at, Step* steps) noexcept
    cdef void play(self, At at, Move move) noexcept
    cdef Cards in_doubt(self, At at) noexcept

cdef class RelaxedKeys(Keys):
    cdef int codes[MAX_COLUMNS + HOME_CODES]
    cdef Cards places[MAX_COLUMNS]
    cdef Cards pinned
    cdef void prepare(self) noexcept
    cdef void pack(self, At at, Word* key) noexcept
    cdef void unpack(self, Word* key, At at) noexcept
