# The searches' own records.

from fcq.solver.kernel.core.features cimport Features
from fcq.solver.kernel.core.moves cimport *
from fcq.solver.kernel.core.position cimport *

# A layer keeps a position's mark in place of its parent. That of an open one is the open position before it.
cdef extern from *:
    const Node ALIVE "0xFFFFFFFEU"
    const Node DEAD "0xFFFFFFFDU"

cdef enum:
    NODES_BETWEEN_CHECKS = 1024
    BATCH = 96           # new positions that are looked up together
    LONGEST_TRY = 400    # the steps after which simple play or a rollout gives up
    ROLLOUTS = 8         # of each deal that a policy learns from
    WIDEST_GAP = 4096    # between the scores of steps that a rollout may take
    RECENT_ANSWERS = 1024
    EXPANSIONS = 32      # that a layer keeps; deeper down its path, it has only the keys

cdef struct Visit:       # a position of the quick search, and how it was reached
    Move move
    Node parent
    Node slot            # of its fingerprint
    Node end             # of its steps that were not taken at once
    int offset           # which makes the score of one of its steps that step's surprise
    Position position

cdef struct Choice:      # a step that a rollout could have taken
    Features features
    double slope         # how much likelier the rollout gets, as the step's score rises
    double spreading     # and how much more even the policy

cdef struct Child:       # a position of the best-first search, on its way to the table
    Word hashed
    Node parent
    int score
    int level
    bint ends_search

cdef struct Reached:     # a position of the search for a shortest win
    Node node
    int moves_left
    Position position

cdef struct Answer:      # of the lower bound: the moves that the game with endless cells takes
    Cards covers
    Cards home
    int moves

cdef struct Homeward:    # the moves to the foundations from one position
    Move moves[MAX_COLUMNS + MAX_CELLS]

cdef struct Frame:       # a position on a layer's path
    Node node
    Node oldest          # the earliest open position that it is known to reach
    int left             # how many of its steps are still to try

cdef struct Expansion:   # such a position, and its steps
    Node node
    Position position
    Move moves[MAX_STEPS]
