from libc.stdint cimport int8_t

from fcq.solver.kernel.core.features cimport *
from fcq.solver.kernel.core.moves cimport MAX_STEPS

cdef class Policy:
    cdef int8_t weights[TABLES * TABLE_SIZE]
    cdef bint is_learning
    cdef Features noted[MAX_STEPS]
