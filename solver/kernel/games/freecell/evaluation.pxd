from fcq.solver.kernel.games.freecell.playing cimport FreeCellPlay
from fcq.solver.kernel.games.freecell.weights cimport FreeCellWeights
from fcq.solver.kernel.core.structs cimport *

cdef class FreeCellSurvey(FreeCellPlay):
    cdef FreeCellWeights weights
    # For each pile, and where each card started.
    cdef Lid lids[MAX_PILES]
    cdef int buried_in[2][DECK_SIZE]
    cdef int buried_at[2][DECK_SIZE]
    # For the position in hand.
    cdef Run runs[MAX_COLUMNS]
    cdef Cards ready, safe, in_runs, over_piles, bases, heads, fitting, fitting_soon
    cdef int lagging_rank, phase
    cdef int use_weights(self, object weights) except -1
    cdef int appraise(self, At at) noexcept
    cdef int survey(self, At at) noexcept
