from fcq.solver.kernel.games.game cimport Game
from fcq.solver.kernel.core.structs cimport *

cdef void take_stock(Game game, At at) noexcept

cdef class Keys:
    cdef Game game
    cdef int words
    cdef void prepare(self) noexcept
    cdef void pack(self, At at, Word* key) noexcept
    cdef void unpack(self, Word* key, At at) noexcept

cdef class PackedKeys(Keys):
    cdef Cards bottoms
    cdef Cards dealt[MAX_COLUMNS]
    cdef int pile_by_height[MAX_COLUMNS][DECK_SIZE + 1]
    cdef void prepare(self) noexcept
    cdef void pack(self, At at, Word* key) noexcept
    cdef void unpack(self, Word* key, At at) noexcept

cdef Keys keys_for(Game game)
