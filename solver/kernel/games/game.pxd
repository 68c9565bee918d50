from libc.stdint cimport int8_t, uint16_t, uint8_t
from fcq.solver.kernel.core.budget cimport Buffer
from fcq.solver.kernel.core.cards cimport Cards, Word
from fcq.solver.kernel.core.features cimport *
from fcq.solver.kernel.core.moves cimport HOME, MAX_STEPS, MOST_MOVES_A_STEP, Move, Step
from fcq.solver.kernel.core.position cimport *

cdef class MoveRecorder:
    cdef Buffer buffer
    cdef uint16_t* moves
    cdef int length, cell_count, last_run
    cdef uint8_t cells[MAX_CELLS]
    cdef int last_use[HOME + 1]
    cdef void begin(self, const uint8_t* cells, int cell_count) noexcept
    cdef int transcribe(self, Move* trail, Move* end) except -1
    cdef bytes finish(self)

cdef class Game:
    cdef Shape shape
    cdef int cell_count, twins_by
    cdef Move* trail
    cdef Move step_trail[MOST_MOVES_A_STEP]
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

cdef void fill_in_totals(Game game, At at) noexcept nogil

cdef class Keys:
    cdef Game game
    cdef int words
    cdef void prepare(self) noexcept
    cdef void pack(self, At at, Word* key) noexcept nogil
    cdef void unpack(self, Word* key, At at) noexcept nogil

cdef class Policy:
    cdef int8_t weights[TABLES * TABLE_SIZE]
    cdef bint is_learning
    cdef Features noted[MAX_STEPS]
