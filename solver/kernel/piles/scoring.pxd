from fcq.solver.kernel.piles.game cimport PileGame
from fcq.solver.kernel.piles.structs cimport Piles

cdef class PileWeights:
    cdef int card, out_of_sequence, built_up, over_lower, over_own_suit, over_next, over_second, over_third
    cdef int in_cell, cell_rank, no_column, one_column, column, column_rank, uneven, redeal, step
    cdef int over_break, breaks, seed
    cdef int due[4]
    cdef int soonest[4]
    cdef int estimate(self, PileGame game, Piles* at) noexcept nogil
