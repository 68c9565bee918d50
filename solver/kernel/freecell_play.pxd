from fcq.solver.kernel.game cimport Game
from fcq.solver.kernel.structs cimport *

cdef Cards safe_cards(At at, int built_by) noexcept

cdef class FreeCellPlay(Game):
    cdef void play(self, At at, Move move) noexcept
    cdef void settle(self, At at) noexcept
