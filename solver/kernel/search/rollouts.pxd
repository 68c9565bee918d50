from fcq.solver.kernel.core.budget cimport Buffer
from fcq.solver.kernel.core.cards cimport Word
from fcq.solver.kernel.core.features cimport TABLES, TABLE_SIZE
from fcq.solver.kernel.core.moves cimport MAX_STEPS, Move, Step
from fcq.solver.kernel.games.game cimport Game, Policy
from fcq.solver.kernel.search.structs cimport LONGEST_TRY, ROLLOUTS, WIDEST_GAP, Choice

cdef class SimplePlayer:
    cdef Game game
    cdef object habits
    cdef Step steps[MAX_STEPS]
    cdef Word seen[LONGEST_TRY]
    cdef Word draws, noise
    cdef int length

cdef class SelfPlay:
    cdef Policy policy
    cdef double move_cost
    cdef double odds[WIDEST_GAP]
    cdef double weights[TABLES * TABLE_SIZE]
    cdef double slopes[TABLES * TABLE_SIZE]
    cdef double squares[TABLES * TABLE_SIZE]
    cdef double rewards[ROLLOUTS]
    cdef size_t ends[ROLLOUTS]
    cdef Buffer buffer
    cdef Choice* choices
    cdef size_t choice_count
    cdef Step steps[MAX_STEPS]
    cdef Move line[LONGEST_TRY]
    cdef Word seen[LONGEST_TRY]
    cdef int wins, repeats
    cdef Word draws
