# The features of the steps of FreeCell and its relatives. They only order the quick search.
#
# No step is played to be scored: an outlook on the position has all that they need.

from fcq.solver.kernel.core.features cimport *
from fcq.solver.kernel.core.moves cimport Step
from fcq.solver.kernel.core.position cimport *

cdef enum:               # the tables
    UNCOVERED = 1
    NEXT_DOWN, READY_BELOW, HOSTS_BELOW, LOWEST_BELOW, SPLIT, SPLIT_OVER
    PARENT_ROOM, PARENT_RANK, PARENT_COVERS
    CELL_ROOM, CELL_RANK, CELL_CARD, CELL_PARENT
    COLUMN_ROOM, COLUMN_TAKES
    HOME_ROOM, HOME_CARD

cdef enum:               # where a step's cards come from
    FROM_CELL, FROM_RUN, FROM_TABLE, FROM_SEGMENT

cdef enum:
    MOST_FREE = 4        # cells, that the features tell apart
    MOST_EMPTY = 3       # columns, likewise
    ROOMS = (MOST_FREE + 1) * (MOST_EMPTY + 1)
    STAGES = 8           # of the game
    DEPTHS = 5           # that `depth_of` gives
    RANKS = KING + 1

cdef struct Below:       # what lies under a column's run
    Cards top            # its segment's top card,
    Cards head           # and deepest
    Cards second_top     # the same of the segment under that
    Cards second_head
    Cards two_tops       # the top cards of the first two segments,
    Cards three_tops     # and of three
    Cards cards          # all
    int segments
    int lowest_rank

cdef struct Outlook:
    Cards in_runs
    Cards heads          # the deepest card of each run
    Cards bases          # those that lie on segments
    Cards cells
    Cards ready          # the cards that the foundations take next,
    Cards nearly_ready   # and those after them
    Cards fitting        # the cards that fit on some top card
    Cards under_runs     # the top cards of the covered segments,
    Cards fitting_soon   # and the cards that fit on those
    Cards for_cells      # the cards that take one from a cell,
    Cards for_bases      # or a base
    int room
    int stage
    int lagging_rank     # the lowest that is ready

cdef struct Shortlist:   # a list of likely steps in the making
    At at
    Shape shape
    bint is_learning
    Outlook outlook
    int longest          # run that may move to a parent
    Word placed          # a bit for each column whose whole run can
    Step* steps
    int size

cdef inline int depth_of(Below* below, Cards cards) noexcept nogil:
    # From 4, if one of these is right under the run, to 0 if none is in the column.
    cdef int near = (below.top & cards != 0) + (below.two_tops & cards != 0)
    return near + (below.three_tops & cards != 0) + (below.cards & cards != 0)

cdef inline Cards moving_on(Outlook* o, Below* below) noexcept nogil:
    return (below.top & o.ready) | (below.head & o.fitting)

cdef inline int origin_of(Outlook* o, int card) noexcept nogil:
    # For a card of a run.
    return FROM_RUN + (o.heads >> card & 1) + (o.bases >> card & 1)

cdef inline int in_room(Outlook* o, int table, int number) noexcept nogil:
    return entry(table, number * ROOMS + o.room)

cdef inline int at_stage(Outlook* o, int table, int number) noexcept nogil:
    return entry(table, number * STAGES + o.stage)

cdef inline Features of_clearing(Outlook* o, Below* b) noexcept nogil:
    # A column's whole run leaves.
    cdef Features f = no_features()
    cdef int number = flags(b.top & o.ready, b.head & o.fitting, b.top & o.for_cells, b.top & o.for_bases)
    f.entries[0] = in_room(o, UNCOVERED, digit(flag(number, b.top ^ b.head), max(b.segments - 1, 0), 3))
    number = flags(b.second_top & o.ready, b.second_head & o.fitting, b.second_top & o.for_cells, moving_on(o, b))
    f.entries[1] = in_room(o, NEXT_DOWN, digit(number, b.segments, 4))
    number = depth_of(b, o.ready) * DEPTHS + depth_of(b, o.nearly_ready)
    f.entries[2] = entry(READY_BELOW, digit(digit(number, b.segments, 8), count(b.cards & o.ready), 3))
    f.entries[3] = in_room(o, HOSTS_BELOW, depth_of(b, o.for_cells) * DEPTHS + depth_of(b, o.fitting))
    f.entries[4] = at_stage(o, LOWEST_BELOW, digit(digit(0, b.lowest_rank - o.lagging_rank, 8), b.segments, 8))
    return f

cdef inline Features of_splitting(Outlook* o, Below* b, Cards rest) noexcept nogil:
    # The top of a column's run leaves the rest.
    cdef Features f = no_features()
    cdef int number = flags(b.cards, first(rest) & o.ready, rest & o.ready, rest & o.heads & o.fitting)
    f.entries[0] = in_room(o, SPLIT, digit(number, count(rest) - 1, 4))
    f.entries[1] = entry(SPLIT_OVER, digit(depth_of(b, o.ready), b.segments, 8))
    return f

cdef inline void add_to_parent(Features* f, Outlook* o, int card, int size, Word target, Below* b) noexcept nogil:
    # `b` is under the target's run.
    f.entries[SOURCE_FEATURES] = in_room(o, PARENT_ROOM, digit(origin_of(o, card), size - 1, 4))
    f.entries[SOURCE_FEATURES + 1] = at_stage(o, PARENT_RANK, origin_of(o, card) * RANKS + rank_of(card))
    cdef int number = flag(flag(depth_of(b, o.ready), target & o.ready), target & o.bases & o.fitting)
    number = digit(digit(number, b.segments, 4), count(run_of(target)) - 1, 3)
    f.entries[SOURCE_FEATURES + 2] = entry(PARENT_COVERS, digit(number, size - 1, 3))

cdef inline void add_to_cells(Features* f, Outlook* o, int card, int size, Cards hosts, Below* b) noexcept nogil:
    # `hosts` are the card's parents.
    cdef Cards it = bit(card)
    f.entries[SOURCE_FEATURES] = in_room(o, CELL_ROOM, digit(moving_on(o, b) != 0, size - 1, 3))
    f.entries[SOURCE_FEATURES + 1] = at_stage(o, CELL_RANK, rank_of(card))
    cdef int number = flags(it & o.nearly_ready, it & o.fitting_soon, it & o.for_bases, hosts & o.in_runs)
    f.entries[SOURCE_FEATURES + 2] = in_room(o, CELL_CARD, flag(number, hosts & o.cells))
    f.entries[SOURCE_FEATURES + 3] = entry(CELL_PARENT, digit(depth_of(b, hosts), rank_of(card) - o.lagging_rank, 8))

cdef inline void add_to_column(Features* f, Outlook* o, Cards cards, int origin, Cards guests, Below* b) noexcept nogil:
    # `guests` are the children of the top card.
    cdef int card = highest(cards)
    f.entries[SOURCE_FEATURES] = in_room(o, COLUMN_ROOM, digit(flag(origin, moving_on(o, b)), count(cards) - 1, 3))
    cdef int number = flags(guests & o.cells, guests & o.bases, guests & o.under_runs, bit(card) & o.fitting_soon)
    f.entries[SOURCE_FEATURES + 1] = entry(COLUMN_TAKES, digit(number, origin, 4) * RANKS + rank_of(card))
    f.entries[SOURCE_FEATURES + 2] = f.entries[SOURCE_FEATURES + 3] = 0

cdef inline void add_to_home(Features* f, Outlook* o, At at, int card, int origin, int lifts, Cards guests) noexcept nogil:
    # `guests` are the card's children that are still in play.
    cdef Cards follower = bit(card + RANK_BITS)
    f.entries[SOURCE_FEATURES] = in_room(o, HOME_ROOM, digit(origin, lifts, 3))
    cdef int number = flag(flag(origin, follower & (at.tops.once | o.cells)), follower & (o.under_runs | o.in_runs))
    number = digit(flag(number, guests & (o.under_runs | o.bases)), count(guests & ~o.in_runs), 3)
    f.entries[SOURCE_FEATURES + 1] = entry(HOME_CARD, digit(number, rank_of(card) - o.lagging_rank, 8))
