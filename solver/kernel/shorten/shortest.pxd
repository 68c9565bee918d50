from libc.stdint cimport uint64_t
from fcq.solver.kernel.core.budget cimport Buffer
from fcq.solver.kernel.core.cards cimport DECK_SIZE, Cards
from fcq.solver.kernel.core.moves cimport MAX_STEPS
from fcq.solver.kernel.core.position cimport MAX_SEGMENTS, At
from fcq.solver.kernel.core.table cimport TranspositionTable
from fcq.solver.kernel.games.game cimport Game
from fcq.solver.kernel.search.best_first cimport BestFirstSearch
from fcq.solver.kernel.search.structs cimport BATCH, RECENT_ANSWERS, Answer, Reached

cdef class LowerBound:
    cdef Game game
    cdef Cards homing
    cdef Cards blockers[MAX_SEGMENTS]
    cdef int prepare(self, uint64_t most_bytes) except -1
    cdef void release(self) noexcept
    cdef int moves_left(self, At at) except -1 nogil
    cdef Cards gaining_cards(self, At at) noexcept nogil

cdef class TwoDeckBound(LowerBound):
    cdef int moves_left(self, At at) except -1 nogil

cdef class SimonBound(LowerBound):
    cdef int moves_left(self, At at) except -1 nogil

cdef class OneDeckBound(LowerBound):
    cdef TranspositionTable table
    cdef uint64_t room
    cdef Answer recent[RECENT_ANSWERS]
    cdef Cards covers[MAX_SEGMENTS][2]
    cdef Cards gaining[MAX_SEGMENTS]
    cdef int debts[MAX_SEGMENTS]
    cdef Cards covers_over[DECK_SIZE]
    cdef int prepare(self, uint64_t most_bytes) except -1
    cdef void release(self) noexcept
    cdef int moves_left(self, At at) except -1 nogil
    cdef Cards gaining_cards(self, At at) noexcept nogil

cdef class ShortestSearch(BestFirstSearch):
    cdef LowerBound bound
    cdef list ends
    cdef Reached reached[BATCH + MAX_STEPS]
    cdef Reached* stack
    cdef Buffer stack_buffer
    cdef int stacked
    cdef uint64_t expanded, counted
    cdef int begin(self, bytes board, object weights) except -1
    cdef int deepen(self) except -1
    cdef void release(self) noexcept
