from libc.stdint cimport uint8_t
from fcq.solver.kernel.core.cards cimport DECK_SIZE, Cards, Word
from fcq.solver.kernel.core.position cimport MAX_COLUMNS
from fcq.solver.kernel.piles.structs cimport MOST_IN_PLAY, Packed, Piles

cdef class PileGame:
    cdef int decks, column_count, cell_count, redeals, words, kind_bits
    cdef bint has_laps, has_reserve, is_both_ways, is_unlimited, takes_back, is_by_one_suit
    cdef Cards fillers
    cdef Cards guests[DECK_SIZE]
    cdef Packed trail[MOST_IN_PLAY + 1]
    cdef int trail_length
    cdef uint8_t run[16]
    cdef uint8_t order[MAX_COLUMNS]
    cdef void set_up(self, const uint8_t* board, Piles* at) noexcept
    cdef bint is_won(self, Piles* at) noexcept nogil
    cdef int list_moves(self, Piles* at, Packed* moves) noexcept nogil
    cdef void move(self, Piles* at, Packed move) noexcept nogil
    cdef void play(self, Piles* at, Packed move) noexcept nogil
    cdef void settle(self, Piles* at) noexcept nogil
    cdef Word fingerprint(self, Piles* at, bint is_coarse) noexcept nogil
    cdef void pack(self, Piles* at, Word* key) noexcept nogil
    cdef void unpack(self, Word* key, Piles* at) noexcept nogil
