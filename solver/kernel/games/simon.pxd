from libc.stdint cimport uint8_t
from fcq.solver.kernel.core.cards cimport Cards
from fcq.solver.kernel.core.moves cimport Move, Step
from fcq.solver.kernel.core.position cimport MAX_COLUMNS, MAX_SEGMENTS, At
from fcq.solver.kernel.games.game cimport Game, Policy

cdef class SimonWeights:
    cdef int segment, segment_rank, climbs, climbs_by, buries_parent, buries_own_parent, deep
    cdef int seam, seam_over_segment, card, card_over_many
    cdef int column, column_rank, column_card, top_rank, top_ace
    cdef int no_column, one_column, two_columns, in_cell, mobile, joinable, tops
    cdef int breaks_suit, splits, joins_suit, to_column, to_home, frees_mobile, frees_for_run, frees_for_suit

cdef class Simon(Game):
    cdef SimonWeights weights
    cdef int cover_cost[MAX_SEGMENTS]
    cdef int costs[MAX_COLUMNS]
    cdef Cards bases, heads
    cdef Step* end
    cdef int use_weights(self, object weights) except -1
    cdef void weigh_segments(self) noexcept
    cdef int estimate(self, At at) noexcept nogil
    cdef int list_steps(self, At at, Step* steps) noexcept nogil
    cdef void play(self, At at, Move move) noexcept nogil

cdef class LikelySimon(Simon):
    cdef Policy policy
    cdef void set_up(self, const uint8_t* board) noexcept
    cdef int list_steps(self, At at, Step* steps) noexcept nogil
