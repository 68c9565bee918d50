# What FreeCell's evaluation notes for the scoring of steps, and lists of steps in the making.

from fcq.solver.kernel.core.moves cimport *
from fcq.solver.kernel.core.position cimport *

cdef enum:
    LEVELS = 5           # in a column, that the score tells apart
    PHASES = 4           # of the game, likewise

cdef struct CoverCost:   # what it means for the score that a run lies on a segment
    int cost             # of the column, less the run's cards
    int card_cost        # of each of those
    int clearing         # the change once they have left
    Cards top            # the segment's top card,
    Cards head           # its deepest,
    Cards second         # the card under that,
    Cards takes          # and the cards that fit on its top

cdef struct RunCost:     # of a column's run, in the position being scored
    int head             # its deepest card
    int size
    int burden           # the cost of one more card on it
    int clearing

cdef struct Listing:
    At at
    Shape shape
    bint is_scored
    int cost             # of the position
    int free
    int empty
    Cards within_reach   # the cards of runs that lifts can bring to the top
    Step* end

cdef struct Face:        # a column as it would be after some lifts
    Word word
    Cards in_cells       # the cards that might then be put on it
    int column
    int lifts
    int waste            # how many of those gain nothing
    bint has_whole_run   # whether no card of its run was lifted
    Face* other          # with two decks, one that shows the same card

cdef struct Digging:
    At at
    Cards gaining
    int spare
    Cards showing        # the top cards of all faces
    int empty_column
    Step* end

cdef struct Fixture:     # a column's highest fixed card, in the counting relaxation
    Cards beneath
    Cards freed          # the cards that are loose once it has left,
    Cards next_top       # and the highest that is still fixed
    int height

cdef struct Count:       # tallies for one of its steps
    Cards tops           # of the fixed cards that can be built on,
    Cards hosts          # of the loose ones,
    Cards guests         # and of the cards that need a place

cdef struct Options:     # its steps from one position, each a score and a card in one
    int scored[MAX_COLUMNS + 1]
    int size

cdef enum:               # the scores of successors that are no ordinary exits
    WINS = -1 << 20
    WITHIN = 1 << 20     # a plateau
    TRIED = WITHIN + 1

cdef struct Successor:   # of a layer's position
    Cards fixed
    Word hashed          # from its key
    int score

cdef inline int score_of_exit(At at, Cards fixed, Cards fixed_before) noexcept nogil:
    # Least for one that keeps room, and frees cards that the foundations want.
    cdef int room = at.free_cells + 2 * at.empty_columns
    return count(higher_in_suit(fixed)) + 3 * count(fixed) - 4 * room + 16 * (fixed == fixed_before)
