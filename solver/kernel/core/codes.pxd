# What the searches and their stores answer, and the sizes that they share.

from fcq.solver.kernel.core.moves cimport Node

cdef enum:               # what became of a key that was offered to the transposition table
    KNOWN, STORED, FULL

cdef enum:               # how a search stands
    WON, EXHAUSTED, GAVE_UP, GOING_ON

cdef enum:
    USUAL_WORDS = 2      # of a key
    MAX_KEY_WORDS = 24
    BUCKETS = 4096       # of scores, in the frontier

ctypedef Node (*Heads)[BUCKETS]  # of the frontier's buckets, by level
