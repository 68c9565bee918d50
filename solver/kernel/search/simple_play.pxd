from fcq.solver.kernel.games.game cimport Game
from fcq.solver.kernel.core.structs cimport *

cdef class SimplePlayer:
    cdef Game game
    cdef object habits
    cdef Choice choices[MAX_CHOICES]
    cdef Word seen[LONGEST_TRY]
    cdef Word luck, whim
    cdef int steps
