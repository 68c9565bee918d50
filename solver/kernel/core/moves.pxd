# Moves and steps. A step is a move, with the lifts that it needs before it and the forced moves after it.

from libc.stdint cimport uint32_t

ctypedef uint32_t Move   # a byte each for the deepest card, the source and the target
ctypedef uint32_t Node   # a stored position's number

cdef extern from *:
    const Node NO_NODE "0xFFFFFFFFU"

cdef enum:
    # Places past the columns. The search does not tell cells apart; solutions count them from CELL.
    CELL = 20
    HOME = 32
    MAX_STEPS = 1024     # 104 cards with 8 parents and an empty column each, and 40 more to cells or home
    MOST_MOVES_A_STEP = 256  # every card home, and every cell filled and emptied
    TAKEN_BACK = 1 << 15 # marks a packed move from the foundations

cdef struct Step:
    Move move
    int score            # an estimate of the work left after it
    Node parent

cdef inline Move move_of(int card, int source, int target) noexcept nogil:
    return card | (source << 8) | (target << 16)

cdef inline Move trail_move(int card, int cards, int source, int target) noexcept nogil:
    # A move as a trail has it, with the number of its cards in the last byte.
    return move_of(card, source, target) | (cards << 24)

cdef inline int card_of(Move move) noexcept nogil:
    return move & 255

cdef inline int source_of(Move move) noexcept nogil:
    return (move >> 8) & 255

cdef inline int target_of(Move move) noexcept nogil:
    return (move >> 16) & 255
