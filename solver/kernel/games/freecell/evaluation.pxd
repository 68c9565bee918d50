from fcq.solver.kernel.core.cards cimport DECK_SIZE, KING, Cards
from fcq.solver.kernel.core.position cimport MAX_CELLS, MAX_COLUMNS, MAX_SEGMENTS, At
from fcq.solver.kernel.games.freecell.playing cimport FreeCellPlay
from fcq.solver.kernel.games.freecell.structs cimport LEVELS, PHASES, CoverCost, RunCost

cdef class FreeCellWeights:
    cdef int segment_at[LEVELS]
    cdef int cover_of[KING + 1]
    cdef int buries_parents, blocks, blocks_by, blocks_suit, buries_parent, low_beneath
    cdef int card, card_over_low, card_over_many, card_blocks
    cdef int column, column_rank, column_card
    cdef int over_next[KING + 1]
    cdef int cell_rank, mobile, mobile_soon, cell_leaves_soon, ready, uneven
    cdef int to_parent, from_cell, splits, splits_for_home, lifts, covers_next, covers_mobile
    cdef int to_column, column_takes, to_cells, cell_near_home, cell_has_parent, cell_parent_soon, cell_wanted
    cdef int to_home, home_ahead, home_frees
    cdef int frees_safe, frees_next, nears_next, frees_mobile, frees_for_cell, frees_for_run, frees_short
    cdef int room[PHASES][MAX_CELLS + 1][MAX_COLUMNS + 1]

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
