# The fields of the key that relaxation.py draws.

from fcq.solver.kernel.core.cards cimport *

cdef extern from *:
    const Cards RED_ACE_RUNS "0x5A5A5A5A5A5A5ULL"  # the cards of runs that would end in a red ace

cdef enum:
    ON_TABLE = 64
    SIZE_BITS = 4
    SIZE_MASK = (1 << SIZE_BITS) - 1
    CODE_BITS = 11
    CODE_MASK = (1 << CODE_BITS) - 1
    CODES_A_WORD = 5
    HOME_CODES = 2
