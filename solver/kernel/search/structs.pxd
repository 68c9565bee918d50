# The searches' own records.

from fcq.solver.kernel.core.features cimport Features
from fcq.solver.kernel.core.moves cimport *
from fcq.solver.kernel.core.position cimport *

# A layer keeps a position's mark in place of its parent.
cdef extern from *:
    const Node ALIVE "0xFFFFFFFEU"
    const Node DEAD "0xFFFFFFFDU"
    const Node OPEN "0xFFFFFFFCU"

cdef enum:
    NODES_BETWEEN_CHECKS = 1024
    ROUNDS_BETWEEN_CHECKS = 64
    BATCH = 96           # new positions that are looked up together
    LONGEST_TRY = 400    # the steps after which simple play or a rollout gives up
    ROLLOUTS = 8         # of each deal that a policy learns from
    WIDEST_GAP = 4096    # between the scores of steps that a rollout may take
    RECENT_ANSWERS = 1024
    MOST_PLATEAUS = 2 * 104 + 1  # on a line, each card is freed once and goes home once

cdef struct Visit:       # a position of the quick search, and how it was reached
    Word fingerprint
    Node parent
    Node heir            # the next visit of the winning line
    Node trail_start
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

cdef struct Opened:      # a position of a layer whose answer is not yet known
    Node node
    Node parent          # its place among the open ones

cdef struct Plateau:     # open positions that no exit parts
    Node first           # the place of the one by which it was entered,
    Node current         # and of the one that is being expanded
    size_t start         # of the latter's successors
    size_t end
    int exits            # that are still to take
