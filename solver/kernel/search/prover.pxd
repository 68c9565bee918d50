from libc.stdint cimport uint64_t

from fcq.solver.kernel.core.budget cimport Budget
from fcq.solver.kernel.games.freecell.relaxation cimport Relaxation
from fcq.solver.kernel.search.complete cimport CompleteSearch

cdef class Prover:
    cdef Budget budget
    cdef Relaxation relaxation
    cdef CompleteSearch relaxed, exact
    cdef object weights
    cdef bint sharpens
    cdef uint64_t first_try, trial_states
