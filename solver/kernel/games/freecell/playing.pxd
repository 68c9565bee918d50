from fcq.solver.kernel.games.game cimport Game
from fcq.solver.kernel.core.structs cimport *

cdef class FreeCellPlay(Game):
    cdef void play(self, At at, Move move) noexcept
    cdef void settle(self, At at) noexcept
    cdef Cards in_doubt(self, At at) noexcept
