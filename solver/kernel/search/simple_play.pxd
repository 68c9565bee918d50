from fcq.solver.kernel.core.cards cimport Word
from fcq.solver.kernel.core.moves cimport MAX_STEPS, Step
from fcq.solver.kernel.games.game cimport Game
from fcq.solver.kernel.search.structs cimport LONGEST_TRY

cdef class SimplePlayer:
    cdef Game game
    cdef object habits
    cdef Step steps[MAX_STEPS]
    cdef Word seen[LONGEST_TRY]
    cdef Word draws, noise
    cdef int length
