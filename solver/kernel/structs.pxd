# The kernel's plain data. structs.pyi repeats the names for mypy.
#
# A card is 4 * rank + suit, with aces at rank 0 and suits in the order H C D S. A set of cards is
# one bit for each, so the lowest bit of a run is its top card and the highest is its base.
#
# Cards can only be added to a column in sequence, so a column is always some of the runs that it
# started with (its piles) and one run on top. That fits a word:
#
#      63      56 55  52 51                                  0
#     +----------+------+-------------------------------------+
#     |   pile   |  0   |        the cards of the run         |
#     +----------+------+-------------------------------------+
#      the pile that the run lies on, 0 for the table; an empty column is 0

from libc.stdint cimport uint32_t, uint64_t

ctypedef uint64_t Cards
ctypedef uint64_t Word
ctypedef uint32_t Node   # a stored position's number
ctypedef uint32_t Move   # card | source << 8 | target << 16

cdef extern from *:
    const Cards ALL_CARDS "0xFFFFFFFFFFFFFULL"
    const Cards ACES "0xFULL"
    const Cards KINGS "0xF000000000000ULL"
    const Cards HEARTS "0x1111111111111ULL"
    const Node NO_NODE "0xFFFFFFFFU"

cdef enum:
    DECK_SIZE = 52
    KING = 12
    MAX_COLUMNS = 20
    MAX_CELLS = 12
    MAX_PILES = 105      # one for each card, and the table
    PILE_SHIFT = 56
    MAX_CHOICES = 1024   # 104 cards with 8 parents and an empty column each, and 32 more to cells or home
    MAX_KEY_WORDS = 24
    BUCKETS = 2048       # of scores, in the frontier
    BATCH = 96           # new positions that are looked up together
    # Places past the columns. The search does not tell cells apart; solutions count them from CELL.
    CELL = 20
    HOME = 32
    GAP = 255            # in a packed board: an empty cell, or the end of a column

cdef enum:
    ALTERNATE_COLOR, SUIT, RANK

cdef enum:               # what became of a key that was offered to the table
    KNOWN, STORED, FULL

cdef enum:               # how a search stands
    WON, EXHAUSTED, GAVE_UP, GOING_ON

cdef struct Bag:         # a set that can hold a card twice
    Cards once
    Cards twice

cdef struct Position:
    Bag cells
    Bag home             # with one deck, one copy of each card counts as home from the start
    Bag tops
    short free_cells
    short empty_columns
    int piles_left       # those still under a run
    Word columns[MAX_COLUMNS]

ctypedef Position* At

cdef struct Pile:
    Word word            # its column, once it is uncovered
    Cards cards          # its own and all beneath
    int height           # how many those are
    int lid              # the card that lies on it
    int column

cdef struct Choice:
    Move move
    int score            # an estimate of the work left after the move
    Node parent

cdef struct Visit:       # a position of a quick search, and how it was reached
    Move move
    int depth
    Position position

cdef struct Child:       # a position of the complete search, on its way to the table
    Word hashed
    Node parent
    int score
    int level
    bint is_won
