from libc.stdint cimport uint8_t

from fcq.solver.kernel.games.recorder cimport Scribe
from fcq.solver.kernel.core.structs cimport *

cdef class Game:
    cdef Shape shape
    cdef int cell_count
    cdef bint is_freecell, is_simon, is_blurred, is_plain, is_hasty, is_writing
    cdef size_t position_bytes
    cdef Scribe scribe
    cdef uint8_t first_cells[MAX_CELLS]
    cdef Position start
    cdef Pile piles[MAX_PILES]
    cdef int pile_count, step_cost, luck
    cdef int bottom_pile[MAX_COLUMNS + 1]
    cdef void lay_out(self, const uint8_t* board) noexcept
    cdef void shift(self, At at, int card, int source, int target) noexcept
    cdef bytes write_down(self, Move* line, size_t length)
    cdef int use_weights(self, object weights) except -1
    cdef int appraise(self, At at) noexcept
    cdef int list_choices(self, At at, Choice* choices) noexcept
    cdef void play(self, At at, Move move) noexcept
    cdef void settle(self, At at) noexcept
