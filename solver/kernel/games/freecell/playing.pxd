from fcq.solver.kernel.core.cards cimport Cards
from fcq.solver.kernel.core.moves cimport Move
from fcq.solver.kernel.core.position cimport At
from fcq.solver.kernel.games.game cimport Game

cdef class FreeCellPlay(Game):
    cdef bint has_freecell_shape, makes_drops, has_doubts, is_eager
    cdef void play(self, At at, Move move) noexcept nogil
    cdef void settle(self, At at) noexcept nogil
    cdef Cards in_doubt(self, At at) noexcept nogil
