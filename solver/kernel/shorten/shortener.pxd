from libc.stdint cimport uint64_t

from fcq.solver.kernel.core.budget cimport Budget
from fcq.solver.kernel.games.game cimport Game
from fcq.solver.kernel.referee cimport Referee
from fcq.solver.kernel.shorten.beam cimport BeamSearch
from fcq.solver.kernel.shorten.shortest cimport ShortestSearch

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
