from fcq.solver.kernel.core.cards cimport DECK_SIZE, Cards, Word
from fcq.solver.kernel.core.position cimport At
from fcq.solver.kernel.games.freecell.outlines cimport CODES, FIXED, Column
from fcq.solver.kernel.games.freecell.relaxation cimport PinnedKeys
from fcq.solver.kernel.games.freecell.structs cimport Successor

cdef class UnpinnedKeys(PinnedKeys):
    cdef Column columns[CODES]
    cdef int under[FIXED + DECK_SIZE]
    cdef Cards covers
    cdef void prepare(self) noexcept
    cdef void pack(self, At at, Word* key) noexcept nogil
    cdef int list_successors(self, Word* key, Successor* found, Word* keys) noexcept nogil
