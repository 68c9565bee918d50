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
    const Cards RED_ACE_RUNS "0x5A5A5A5A5A5A5ULL"  # the cards of runs that would end in a red ace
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
    BUCKETS = 4096       # of scores, in the frontier
    BATCH = 96           # new positions that are looked up together
    LEVELS = 5           # in a column, that the score tells apart
    PHASES = 4           # of the game, likewise
    LONGEST_TRY = 400    # the steps after which simple play gives up
    # Places past the columns. The search does not tell cells apart; solutions count them from CELL.
    CELL = 20
    HOME = 32
    GAP = 255            # in a packed board: an empty cell, or the end of a column

cdef enum:               # in the blurred game
    TRADE_SHIFT = 24     # a move's last byte is one more than the twin to trade with
    TABLE = 64
    CODE_BITS = 11
    CODES_A_WORD = 5
    HOME_CODES = 2
    CODE_MASK = (1 << CODE_BITS) - 1
    TOP_SHIFT = CODES_A_WORD * CODE_BITS
    TOP_BITS = 64 - TOP_SHIFT

cdef enum:
    ALTERNATE_COLOR, SUIT, RANK

cdef enum:               # what became of a key that was offered to the table
    KNOWN, STORED, FULL

cdef enum:               # how a search stands
    WON, EXHAUSTED, GAVE_UP, GOING_ON

ctypedef Node (*Heads)[BUCKETS]  # of the frontier's buckets, by level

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

cdef struct Shape:       # the rules that the search's loops ask about
    int decks
    int columns
    int built_by
    bint unlimited
    Cards fillers        # the cards that may fill an empty column

cdef struct Pile:
    Word word            # its column, once it is uncovered
    Cards cards          # its own and all beneath
    int height           # how many those are
    int lid              # the card that lies on it
    int column

cdef struct Lid:         # what it means for the score that a run lies on a pile
    int cost             # of the column, less the run's cards
    int card_cost        # of each of those
    int clearing         # the change once they have left
    Cards top            # the pile's top card,
    Cards head           # its deepest,
    Cards second         # the card under that,
    Cards takes          # and the cards that fit on its top

cdef struct Run:         # a column's run, in the position being scored
    int head             # its deepest card
    int size
    int burden           # the cost of one more card on it
    int clearing

cdef struct Choice:
    Move move
    int score            # an estimate of the work left after the move
    Node parent

cdef struct Listing:     # the choices of one position, as they are written out
    At at
    Shape shape
    int cost
    int best             # the lowest change to that cost so far
    int free
    int empty
    Cards leading        # the cards that may lead a move to an empty column
    Cards landing        # the cards that a move may land on
    Choice* end

cdef struct Homeward:    # the moves to the foundations from one position
    Move moves[MAX_COLUMNS + MAX_CELLS]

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
    bint is_won
