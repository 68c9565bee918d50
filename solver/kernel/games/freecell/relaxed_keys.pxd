from fcq.solver.kernel.core.cards cimport Cards, Word
from fcq.solver.kernel.core.position cimport At, MAX_COLUMNS
from fcq.solver.kernel.games.freecell.relaxed_codes cimport HOME_CODES
from fcq.solver.kernel.games.keys cimport Keys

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
