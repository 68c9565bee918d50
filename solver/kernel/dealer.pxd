from libc.stdint cimport uint8_t, uint64_t

cdef class Dealer:
    cdef int decks, column_count, cell_count, pack_size, shape, first_ace, last_ace, filled_count
    cdef int base  # from 0; or -1 for that of the first card
    cdef bint sinks_kings, sends_home, has_laps, homes_first_deck, leads_with_ace
    cdef bytes first_row
    cdef int filled_cells[12]
    cdef uint8_t ordered[104]
    cdef uint8_t by_suit[104]
    cdef uint8_t pack[104]
    cdef uint8_t columns[20][104]
    cdef int heights[20]
    cdef uint8_t board[144]
    cdef int board_size
    cdef void deal(self, uint64_t number) noexcept
    cdef void deal_at_random(self, uint64_t number) noexcept
