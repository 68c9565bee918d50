from fcq.solver.kernel.core.cards cimport Cards, Word
from fcq.solver.kernel.core.moves cimport MAX_STEPS, Move, Step
from fcq.solver.kernel.core.position cimport MAX_COLUMNS, At
from fcq.solver.kernel.games.freecell.steps cimport FreeCell
from fcq.solver.kernel.games.freecell.structs cimport Successor
from fcq.solver.kernel.games.game cimport Keys

cdef class Relaxation(FreeCell):
    cdef Cards pinned
    cdef bint parks
    cdef Cards in_doubt(self, At at) noexcept nogil
    cdef Cards fixed_cards(self, At at) noexcept nogil
    cdef int list_steps(self, At at, Step* steps) noexcept nogil
    cdef void play(self, At at, Move move) noexcept nogil

cdef class PinnedKeys(Keys):
    cdef Relaxation relaxation
    cdef Keys exact
    cdef Step steps[MAX_STEPS]
    cdef Cards pinned
    cdef Cards wanted[MAX_COLUMNS]
    cdef void pack(self, At at, Word* key) noexcept nogil
    cdef void unpack(self, Word* key, At at) noexcept nogil
    cdef int list_successors(self, Word* key, Successor* found, Word* keys) noexcept nogil
    cdef bint pack_traded(self, At at, int card, int twin, Word* key) noexcept nogil
