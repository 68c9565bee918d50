from libc.stdint cimport uint8_t, uint64_t

from fcq.solver.kernel.games.freecell.relaxation cimport BlurredGame
from fcq.solver.kernel.core.budget cimport Budget
from fcq.solver.kernel.search.complete cimport CompleteSearch
from fcq.solver.kernel.games.game cimport Game

cdef class Prover:
    cdef Budget budget
    cdef BlurredGame blurred_game
    cdef CompleteSearch blurred, exact
    cdef object weights
    cdef bint sharpens
    cdef uint64_t first_try, trial_states
    cdef bytes decide(self, const uint8_t* board)
