from fcq.solver.kernel.core.cards cimport Cards, Word
from fcq.solver.kernel.core.moves cimport Move, Step
from fcq.solver.kernel.core.position cimport MAX_COLUMNS, At
from fcq.solver.kernel.games.freecell.relaxed_codes cimport HOME_CODES
from fcq.solver.kernel.games.freecell.steps cimport FreeCell
from fcq.solver.kernel.games.game cimport Keys

cdef class Relaxation(FreeCell):
    cdef Cards pinned
    cdef Cards in_doubt(self, At at) noexcept nogil
    cdef int list_steps(self, At at, Step* steps) noexcept nogil
    cdef void play(self, At at, Move move) noexcept nogil

cdef class UnpinnedKeys(Keys):
    cdef bint has_freecell_shape
    cdef int codes[MAX_COLUMNS + HOME_CODES]
    cdef Cards places[MAX_COLUMNS]
    cdef void pack(self, At at, Word* key) noexcept nogil
    cdef void unpack(self, Word* key, At at) noexcept nogil

cdef class PinnedKeys(Keys):
    cdef Keys exact
    cdef Cards pinned
    cdef Cards wanted[MAX_COLUMNS]
    cdef void pack(self, At at, Word* key) noexcept nogil
    cdef void unpack(self, Word* key, At at) noexcept nogil
