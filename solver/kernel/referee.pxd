from libc.stdint cimport uint8_t

cdef class Referee:
    cdef int decks, column_count, cell_count
    cdef bint is_simon, unlimited, any_fills, takes_back, has_laps, has_reserve, has_runs
    cdef int redeals, redeals_left  # or -1 for no limit
    cdef uint8_t gathered[128]
    cdef uint8_t cards[40][128]
    cdef size_t heights[40]
    cdef uint8_t kinds[40]
    cdef uint8_t takes[4][53][64]
    cdef bint wins(self, const uint8_t* board, const uint8_t* moves, size_t length, uint8_t* moved) noexcept
