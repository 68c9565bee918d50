from libc.stdint cimport uint64_t
from fcq.solver.kernel.core.budget cimport Budget, Buffer
from fcq.solver.kernel.core.cards cimport Word
from fcq.solver.kernel.core.codes cimport MAX_KEY_WORDS
from fcq.solver.kernel.core.moves cimport MAX_STEPS, Move, Node, Step
from fcq.solver.kernel.core.position cimport MAX_SEGMENTS, At, Position
from fcq.solver.kernel.core.table cimport Frontier, TranspositionTable
from fcq.solver.kernel.games.game cimport Game, Keys
from fcq.solver.kernel.search.structs cimport BATCH, Child

cdef class Search:
    cdef Game game
    cdef Budget budget
    cdef Frontier frontier
    cdef Buffer line_buffer
    cdef Move* line
    cdef size_t length
    cdef Position root
    cdef Step steps[MAX_STEPS]
    cdef Word key[MAX_KEY_WORDS]
    cdef int start_line(self, size_t length) except -1 nogil
    cdef int trace(self, TranspositionTable table, Node node) except -1 nogil
    cdef int recall_steps(self, TranspositionTable table, Keys keys, At at) except -1 nogil
    cdef bytes winning_moves(self)

cdef class BestFirstSearch(Search):
    cdef TranspositionTable table
    cdef Keys keys
    cdef Node picked[MAX_SEGMENTS]
    cdef Child children[BATCH + MAX_STEPS]
    cdef Word child_keys[(BATCH + MAX_STEPS) * MAX_KEY_WORDS]
    cdef int child_count
    cdef int run(self, uint64_t most_states) except -1
    cdef int recall_line(self, Node node) except -1 nogil
