from libc.stdint cimport uint8_t

cdef class Referee:
    cdef int decks, column_count, cell_count
    cdef bint is_simon, unlimited, any_fills, king_fills, takes_back
    cdef bint builds[52][52]
    cdef uint8_t cards[32][104]
    cdef int heights[32]
    cdef int foundations[8]
    cdef bint wins(self, const uint8_t* board, const uint8_t* moves, size_t length, uint8_t* moved) noexcept
