from fcq.solver.kernel.freecell_play cimport FreeCellPlay
from fcq.solver.kernel.freecell_weights cimport FreeCellWeights
from fcq.solver.kernel.structs cimport *

cdef class FreeCell(FreeCellPlay):
    cdef FreeCellWeights weights
    # For each pile, and where each card started.
    cdef int lid_cost[MAX_PILES]
    cdef int card_cost[MAX_PILES]
    cdef int uncovered_cost[MAX_PILES]
    cdef int buried_in[2][DECK_SIZE]
    cdef int buried_at[2][DECK_SIZE]
    # For the position in hand.
    cdef int sizes[MAX_COLUMNS]
    cdef int burden[MAX_COLUMNS]
    cdef Cards landings[MAX_COLUMNS]
    cdef Cards ready, safe, bases, fitting, landing
    cdef int lagging_rank, empty_column
    cdef Choice* end
    cdef int use_weights(self, object weights) except -1
    cdef int list_choices(self, At at, Choice* choices) noexcept
