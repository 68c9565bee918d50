# A position, and the rules that the inner loops ask about.
#
# Cards can only be added to a column in sequence. So a column is always some of the runs that it started
# with, its segments, and one run on top. The base of that run is the card that was dealt onto the last
# segment, its cover. That fits a word:
#
#      63      56 55  52 51                                  0
#     +----------+------+-------------------------------------+
#     | segment  |  0   |        the cards of the run         |
#     +----------+------+-------------------------------------+
#      the segment that the run lies on, 0 for the table; an empty column is 0

from fcq.solver.kernel.core.cards cimport *
from fcq.solver.kernel.core.quads cimport missing

cdef extern from *:
    """
    #ifndef FCQ_CHECKS_POSITIONS
    #define FCQ_CHECKS_POSITIONS 0
    #endif
    """
    const bint CHECKS_POSITIONS "FCQ_CHECKS_POSITIONS"  # `make sanitize` sets it

cdef enum:
    MAX_COLUMNS = 20     # kernel/engine.py checks these two against the rules' own limits
    MAX_CELLS = 12
    MAX_SEGMENTS = 105   # one for each card, and the table
    SEGMENT_SHIFT = 56
    GAP = 255            # in a packed board: an empty cell, or the end of a column

cdef struct Position:
    Bag cells
    Bag home             # with one deck, one copy of each card counts as home from the start
    Bag tops
    short free_cells
    short empty_columns
    int segments_left    # those still covered
    Word columns[MAX_COLUMNS]

ctypedef Position* At

cdef struct Shape:
    int decks
    int columns
    int built_by
    bint unlimited
    bint takes_back
    bint is_outlined     # whether the positions are outlines
    Cards fillers        # the cards that may fill an empty column

cdef struct Segment:
    Word word            # its column, once it is uncovered
    Cards cards          # its own and all beneath
    int height           # how many those are
    int cover
    int column

cdef inline Shape freecell_shape() noexcept nogil:
    # Given as a constant, it lets the compiler make a faster copy of a function for the commonest game.
    return Shape(
        decks=1, columns=8, built_by=ALTERNATE_COLOR, unlimited=False, takes_back=False, is_outlined=False,
        fillers=ALL_CARDS,
    )

cdef inline Cards run_of(Word column) noexcept nogil:
    return column & ALL_CARDS

cdef inline int segment_of(Word column) noexcept nogil:
    return column >> SEGMENT_SHIFT

cdef inline Cards fixed_base(Word column, Cards fillers) noexcept nogil:
    # The base of a column's run, if no move could put it there: a cover, or one that may not fill a column.
    cdef Cards base = bit(highest(run_of(column) | 1)) & column
    return base if segment_of(column) else base & ~fillers

cdef inline Cards loose_run(Word column, Cards fillers) noexcept nogil:
    return run_of(column) ^ fixed_base(column, fillers)

cdef inline Cards fixed_in(Word column, Cards fillers, Segment* segments) noexcept nogil:
    return segments[segment_of(column)].cards | fixed_base(column, fillers)

cdef inline int run_size(Cards run) noexcept nogil:
    return rank_of(highest(run)) - rank_of(lowest(run)) + 1

cdef inline int size_from(Word column, int card) noexcept nogil:
    # A card of a column's run, and those on it.
    return rank_of(card) - rank_of(lowest(column)) + 1

cdef inline Cards top_cards(Word column, int most) noexcept nogil:
    return column & below_rank(rank_of(lowest(column | bit(63))) + most)

cdef inline int longest_run(Shape shape, int free_cells, int empty_columns) noexcept nogil:
    if shape.unlimited:
        return KING + 1
    return (free_cells + 1) << (empty_columns if shape.fillers == ALL_CARDS else 0)

cdef inline Word columns_with(At at, Cards cards, int columns) noexcept nogil:
    # A bit for each column whose run holds one of these cards.
    cdef Word found = 0
    cdef int quad
    for quad in range((columns + 3) >> 2):
        found |= missing(at.columns + 4 * quad, cards) << 4 * quad
    return ~found & (bit(columns) - 1)

cdef inline Cards ready_cards(At at, int decks) noexcept nogil:
    # The cards that the foundations take next.
    return next_up(at.home.twice) | (next_up(at.home.once) if decks == 2 else 0)

cdef inline bint is_won(At at) noexcept nogil:
    return at.home.twice == ALL_CARDS

cdef inline int home_ranks(At at) noexcept nogil:
    # One deck's foundations, in four bits a suit.
    cdef int suit, ranks = 0
    for suit in range(4):
        ranks |= count(at.home.twice & suit_of(suit)) << (4 * suit)
    return ranks

cdef inline Cards home_cards(Word ranks) noexcept nogil:
    # The reverse of `home_ranks`. It reads only the low 16 bits.
    cdef Cards home = 0
    cdef int suit
    for suit in range(4):
        home |= suit_of(suit) & below_rank((ranks >> (4 * suit)) & 15)
    return home

cdef inline void add_to(Bag* bag, Cards cards, int decks) noexcept nogil:
    # Quicker than `add` with one deck, which has no second copies. Not for the foundations.
    if decks == 1:
        bag.once |= cards
    else:
        add(bag, cards)

cdef inline void remove_from(Bag* bag, Cards cards, int decks) noexcept nogil:
    if decks == 1:
        bag.once ^= cards
    else:
        remove(bag, cards)

cdef inline void take(At at, int column, Cards cards, Segment* segments, int decks) noexcept nogil:
    cdef Word word = at.columns[column]
    cdef Word beneath = segments[segment_of(word)].word
    remove_from(&at.tops, first(word), decks)
    word ^= cards
    cdef Word uncovers = -<Word>(run_of(word) == 0)  # all ones or all zeros, which saves a branch
    word ^= (word ^ beneath) & uncovers
    at.columns[column] = word
    at.segments_left -= (beneath & uncovers) != 0
    at.empty_columns += word == 0
    add_to(&at.tops, first(word), decks)

cdef inline void put(At at, int column, Cards cards, int decks) noexcept nogil:
    cdef Word word = at.columns[column]
    remove_from(&at.tops, first(word), decks)
    at.columns[column] = word | cards
    at.empty_columns -= word == 0
    add_to(&at.tops, first(cards), decks)
