# A position as plain piles of cards.

from libc.stdint cimport uint8_t, uint16_t
from fcq.solver.kernel.core.position cimport MAX_CELLS, MAX_COLUMNS

ctypedef uint16_t Packed  # a move, as a solution has it

cdef enum:
    MOST_MOVES = 2048     # 52 cards to each of 20 empty columns, and the rest
    MOST_IN_PLAY = 104
    ENDLESS = 255         # redeals
    PACKET = 4
    REDEAL = 33 << 9

cdef struct Piles:
    uint8_t redeals                  # that are left
    uint8_t home[8]                  # each foundation's height; a suit's second is never the higher
    uint8_t cells[MAX_CELLS]
    uint8_t starts[MAX_COLUMNS + 1]  # of the columns in `cards`, and the end of the last
    uint8_t cards[MOST_IN_PLAY]      # each column's from the deepest on

cdef inline int height_of(Piles* at, int column) noexcept nogil:
    return at.starts[column + 1] - at.starts[column]

cdef inline int top_of(Piles* at, int column) noexcept nogil:
    return at.cards[at.starts[column + 1] - 1]
