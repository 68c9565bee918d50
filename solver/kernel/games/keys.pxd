from fcq.solver.kernel.core.cards cimport Word
from fcq.solver.kernel.core.position cimport At
from fcq.solver.kernel.games.game cimport Game

cdef void fill_in_totals(Game game, At at) noexcept nogil

cdef class Keys:
    cdef Game game
    cdef int words
    cdef void prepare(self) noexcept
    cdef void pack(self, At at, Word* key) noexcept nogil
    cdef void unpack(self, Word* key, At at) noexcept nogil
