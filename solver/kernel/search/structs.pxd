# The searches' own records.

from fcq.solver.kernel.core.moves cimport *
from fcq.solver.kernel.core.position cimport *

cdef enum:
    BATCH = 96           # new positions that are looked up together
    LONGEST_TRY = 400    # the steps after which simple play gives up

cdef struct Visit:       # a position of a quick search, and how it was reached
    Move move
    Node parent
    int depth
    Position position

cdef struct Child:       # a position of the complete search, on its way to the table
    Word hashed
    Node parent
    int score
    int level
    bint ends_search

cdef struct Homeward:    # the moves to the foundations from one position
    Move moves[MAX_COLUMNS + MAX_CELLS]
