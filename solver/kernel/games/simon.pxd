from fcq.solver.kernel.games.game cimport Game
from fcq.solver.kernel.core.structs cimport *

cdef class SimonWeights:
    cdef int step, pile, pile_rank, climbs, climbs_by, buries_parent, buries_own_parent, deep
    cdef int seam, seam_over_pile, card, card_over_many, column, column_rank, column_card, top_rank, top_ace
    cdef int no_column, one_column, two_columns, in_cell, mobile, joinable, tops
    cdef int breaks_suit, splits, joins_suit, to_column, to_home, frees_mobile, frees_for_run, frees_for_suit

cdef class Simon(Game):
    cdef SimonWeights weights
    cdef int lid_cost[MAX_PILES]
    cdef int costs[MAX_COLUMNS]
    cdef Cards bases, heads
    cdef Choice* end
    cdef int use_weights(self, object weights) except -1
    cdef int appraise(self, At at) noexcept
    cdef int list_choices(self, At at, Choice* choices) noexcept
    cdef void play(self, At at, Move move) noexcept
