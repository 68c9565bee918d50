from libc.stdint cimport uint64_t
from fcq.solver.kernel.core.budget cimport Budget, Buffer
from fcq.solver.kernel.core.cards cimport Word
from fcq.solver.kernel.core.codes cimport MAX_KEY_WORDS
from fcq.solver.kernel.core.moves cimport Node
from fcq.solver.kernel.core.table cimport Frontier, TranspositionTable
from fcq.solver.kernel.piles.game cimport PileGame
from fcq.solver.kernel.piles.scoring cimport PileWeights
from fcq.solver.kernel.piles.structs cimport MOST_MOVES, Packed, Piles

cdef class PileSearch:
    cdef PileGame game
    cdef PileWeights weights
    cdef Budget budget
    cdef TranspositionTable table
    cdef Frontier frontier
    cdef Buffer depth_buffer
    cdef Node* depths
    cdef Piles start
    cdef Packed moves[MOST_MOVES]
    cdef Word key[MAX_KEY_WORDS]
    cdef Node winner
    cdef bint has_twins, is_coarse
    cdef uint64_t first_turn
    cdef int begin(self, bytes board, uint64_t most_states) except -1
    cdef int store(self, Piles* at, Node parent) except -1 nogil
    cdef void end(self) noexcept
    cdef object best_first(self, bytes board, PileWeights weights, uint64_t most_states)
    cdef bytes winning_moves(self)
