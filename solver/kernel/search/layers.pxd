from libc.stdint cimport uint64_t
from fcq.solver.kernel.core.budget cimport Budget, Buffer
from fcq.solver.kernel.core.cards cimport Cards, Word
from fcq.solver.kernel.core.codes cimport MAX_KEY_WORDS
from fcq.solver.kernel.core.moves cimport MAX_STEPS, Node, Step
from fcq.solver.kernel.core.position cimport At, Position
from fcq.solver.kernel.core.table cimport TranspositionTable
from fcq.solver.kernel.games.freecell.relaxation cimport Relaxation
from fcq.solver.kernel.games.game cimport Keys
from fcq.solver.kernel.search.best_first cimport Search
from fcq.solver.kernel.search.structs cimport Expansion, Frame

cdef class Layer:
    cdef Relaxation game
    cdef Keys keys
    cdef Budget budget
    cdef Layer above
    cdef Cards pinned
    cdef TranspositionTable table
    cdef Buffer frame_buffer, expansion_buffer
    cdef Frame* frames
    cdef Expansion* expansions
    cdef uint64_t depth, deepest, winning_depth, expanded
    cdef Node last_open
    cdef Step steps[MAX_STEPS]
    cdef Word key[MAX_KEY_WORDS]
    cdef int begin(self, Cards pinned, Layer above) except -1
    cdef void release(self) noexcept
    cdef uint64_t bytes_held(self) noexcept
    cdef uint64_t most_bytes_a_state(self) noexcept
    cdef int judge(self, At at) except -1 nogil

cdef class PathFinder(Search):
    cdef Layer layer
    cdef int follow_search(self) except -1
    cdef int find_shortest(self) except -1

cdef class Layers:
    cdef Relaxation game
    cdef Keys keys
    cdef Budget budget
    cdef object weights, plan
    cdef Position root
    cdef Layer first, real, closed
    cdef list between
    cdef int turns_pinned
    cdef int begin(self, bytes board) except -1
    cdef void release(self) noexcept
    cdef int search(self, uint64_t states) except -1
    cdef object proof(self)
    cdef bytes winning_moves(self)
