from fcq.solver.kernel.core.budget cimport Budget
from fcq.solver.kernel.core.buffer cimport Buffer
from fcq.solver.kernel.core.cards cimport Word
from fcq.solver.kernel.core.codes cimport MAX_KEY_WORDS
from fcq.solver.kernel.core.frontier cimport Frontier
from fcq.solver.kernel.core.moves cimport MAX_STEPS, Move, Node, Step
from fcq.solver.kernel.core.position cimport At, Position
from fcq.solver.kernel.core.table cimport TranspositionTable
from fcq.solver.kernel.games.game cimport Game
from fcq.solver.kernel.games.keys cimport Keys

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
