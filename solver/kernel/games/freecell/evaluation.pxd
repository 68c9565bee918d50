from fcq.solver.kernel.core.cards cimport Cards, DECK_SIZE
from fcq.solver.kernel.core.position cimport At, MAX_COLUMNS, MAX_SEGMENTS
from fcq.solver.kernel.games.freecell.playing cimport FreeCellPlay
from fcq.solver.kernel.games.freecell.structs cimport CoverCost, RunCost
from fcq.solver.kernel.games.freecell.weights cimport FreeCellWeights

cdef class EvaluatedFreeCell(FreeCellPlay):
    cdef FreeCellWeights weights
    # For each segment, and where each card started.
    cdef CoverCost covers[MAX_SEGMENTS]
    cdef int buried_in[2][DECK_SIZE]
    cdef int buried_at[2][DECK_SIZE]
    # For the position in hand.
    cdef RunCost runs[MAX_COLUMNS]
    cdef Cards ready, safe, in_runs, bases, fitting, fitting_soon
    cdef int cost, lagging_rank, phase
    cdef int use_weights(self, object weights) except -1
    cdef int estimate(self, At at) noexcept nogil
    cdef int evaluate(self, At at) noexcept nogil
