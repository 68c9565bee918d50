from libc.stdint cimport uint16_t, uint64_t
from fcq.solver.kernel.core.budget cimport Budget, Buffer
from fcq.solver.kernel.core.moves cimport MAX_STEPS, Step
from fcq.solver.kernel.core.table cimport TranspositionTable
from fcq.solver.kernel.games.game cimport Game
from fcq.solver.kernel.referee cimport Referee
from fcq.solver.kernel.search.best_first cimport BestFirstSearch
from fcq.solver.kernel.shorten.shortest cimport LowerBound, ShortestSearch

cdef class BeamSearch(BestFirstSearch):
    cdef LowerBound bound
    cdef Step moves[MAX_STEPS]
    cdef TranspositionTable guide
    cdef Buffer anchor_buffer
    cdef uint16_t* anchors
    cdef bint is_guided
    cdef int depth, most_moves, par, bound_weight
    cdef int run_beam(self, uint64_t width, int most_moves, bint is_guided) except -1

cdef class Shortener:
    cdef Game game
    cdef Budget budget
    cdef Referee referee
    cdef BeamSearch beam
    cdef ShortestSearch shortest
    cdef object weights
    cdef bytes board
    cdef bytes best
    cdef uint64_t width
    cdef int free_moves, lower_bound
