from fcq.solver.kernel.core.cards cimport Cards, DECK_SIZE, Word
from fcq.solver.kernel.core.position cimport At, MAX_COLUMNS
from fcq.solver.kernel.games.game cimport Keys

cdef class PackedKeys(Keys):
    cdef bint has_freecell_shape
    cdef Cards bottoms
    cdef Cards dealt[MAX_COLUMNS]
    cdef int segment_by_height[MAX_COLUMNS][DECK_SIZE + 1]
    cdef void prepare(self) noexcept
    cdef void pack(self, At at, Word* key) noexcept nogil
    cdef void unpack(self, Word* key, At at) noexcept nogil
