from libc.stdint cimport uint8_t, uint64_t

cdef class Dealer:
    cdef int decks, column_count, cell_count, pack_size, shape, aces_home, reserved
    cdef bint sinks_kings, sends_home
    cdef int reserved_cells[12]
    cdef uint8_t ordered[104]
    cdef uint8_t by_suit[104]
    cdef uint8_t pack[104]
    cdef uint8_t columns[20][104]
    cdef int heights[20]
    cdef uint8_t board[144]
    cdef int board_size
    cdef void deal(self, uint64_t number) noexcept
    cdef void deal_at_random(self, uint64_t number) noexcept
