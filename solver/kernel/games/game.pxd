from libc.stdint cimport uint8_t

from fcq.solver.kernel.core.cards cimport Cards, Word
from fcq.solver.kernel.core.moves cimport Move, Step
from fcq.solver.kernel.core.position cimport *
from fcq.solver.kernel.games.recorder cimport MoveRecorder

cdef class Game:
    cdef Shape shape
    cdef int cell_count, twins_by
    cdef bint is_recording
    cdef size_t position_bytes
    cdef MoveRecorder recorder
    cdef uint8_t first_cells[MAX_CELLS]
    cdef Position start
    cdef Segment segments[MAX_SEGMENTS]
    cdef int segment_count, seed
    cdef int bottom_segment[MAX_COLUMNS + 1]
    cdef void set_up(self, const uint8_t* board) noexcept
    cdef int begin_proof(self, bytes board, object weights, At root) except -1
    cdef void move_cards(self, At at, int card, int source, int target) noexcept nogil
    cdef bytes record_line(self, Move* line, size_t length)
    cdef bint is_consistent(self, At at) noexcept nogil
    cdef void check(self, At at) noexcept nogil
    cdef int use_weights(self, object weights) except -1
    cdef int estimate(self, At at) noexcept nogil
    cdef int list_steps(self, At at, Step* steps) noexcept nogil
    cdef int list_homeward(self, At at, Step* steps) noexcept nogil
    cdef int list_costed(self, At at, Step* steps, Cards gaining, int spare) noexcept nogil
    cdef Word fingerprint(self, At at, At before, Move move) noexcept nogil
    cdef void play(self, At at, Move move) noexcept nogil
    cdef void settle(self, At at) noexcept nogil
