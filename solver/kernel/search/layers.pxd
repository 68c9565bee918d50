from libc.stdint cimport uint64_t
from fcq.solver.kernel.core.budget cimport Budget, Buffer
from fcq.solver.kernel.core.cards cimport Cards, Word
from fcq.solver.kernel.core.codes cimport MAX_KEY_WORDS
from fcq.solver.kernel.core.moves cimport Node
from fcq.solver.kernel.core.position cimport At, Position
from fcq.solver.kernel.core.table cimport TranspositionTable
from fcq.solver.kernel.games.freecell.counting cimport Counting
from fcq.solver.kernel.games.freecell.relaxation cimport PinnedKeys, Relaxation
from fcq.solver.kernel.games.freecell.structs cimport Successor
from fcq.solver.kernel.games.game cimport Keys
from fcq.solver.kernel.search.structs cimport MOST_PLATEAUS, Opened, Plateau

cdef class Layer:
    cdef PinnedKeys keys
    cdef Budget budget
    cdef Layer above
    cdef Counting counting
    cdef TranspositionTable table
    cdef Buffer open_buffer, successor_buffer, key_buffer
    cdef Plateau plateaus[MOST_PLATEAUS]
    cdef Opened* opened
    cdef Successor* successors
    cdef Word* successor_keys
    cdef size_t successor_room
    cdef int depth
    cdef bint needs_review
    cdef Node open_count, most_open, last_before_win, size_before
    cdef uint64_t expanded
    cdef Word key[MAX_KEY_WORDS]
    cdef int begin(self, Layer above) except -1
    cdef void release(self) noexcept
    cdef int judge(self, At at, Cards fixed) except -1 nogil

cdef class Layers:
    cdef Relaxation game
    cdef Keys keys
    cdef Budget budget
    cdef object weights, plan
    cdef Position root
    cdef Counting counting
    cdef Layer real
    cdef list relaxed
    cdef int closed
    cdef int begin(self, bytes board) except -1
    cdef void release(self) noexcept
    cdef int search(self, uint64_t states) except -1
    cdef object proof(self)
    cdef bytes winning_moves(self)
