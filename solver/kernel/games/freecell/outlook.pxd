# The features of the steps of FreeCell and its relatives. They only order the quick search.
#
# No step is played to be scored: an outlook on the position has all that they need. Listing steps is most
# of an easy deal's time, so whatever a position or a segment alone decides is worked out once.

from libc.stdint cimport int8_t

from fcq.solver.kernel.core.features cimport *
from fcq.solver.kernel.core.moves cimport Step
from fcq.solver.kernel.core.position cimport *
from fcq.solver.kernel.core.quads cimport fill, missing, missing_each

cdef enum:               # where a step's cards come from
    FROM_CELL, FROM_RUN, FROM_TABLE, FROM_SEGMENT, ORIGINS

cdef enum:
    MOST_FREE = 4        # cells, that the features tell apart
    MOST_EMPTY = 3       # columns, likewise
    ROOMS = (MOST_FREE + 1) * (MOST_EMPTY + 1)
    STAGES = 8           # of the game
    SEGMENTS_A_STAGE = 5
    DEPTHS = 5           # that `depth_of` gives
    RANKS = KING + 1

cdef enum:               # where each feature's weights begin, of those that there are for each room,
    UNCOVERED = 0
    NEXT_DOWN = UNCOVERED + 6 * 16
    HOSTS_BELOW = NEXT_DOWN + 4 * 16
    SPLIT = HOSTS_BELOW + DEPTHS * DEPTHS
    PARENT_ROOM = SPLIT + 16 * 4
    CELL_ROOM = PARENT_ROOM + ORIGINS * 4
    CELL_CARD = CELL_ROOM + 2 * 3
    COLUMN_ROOM = CELL_CARD + 16 * 2
    HOME_ROOM = COLUMN_ROOM + ORIGINS * 2 * 3
    A_ROOM = HOME_ROOM + ORIGINS * 3

cdef enum:               # for each stage,
    LOWEST_BELOW = 0
    PARENT_RANK = LOWEST_BELOW + 8 * 8
    CELL_RANK = PARENT_RANK + ORIGINS * RANKS
    A_STAGE = CELL_RANK + RANKS

cdef enum:               # and once
    BY_ROOM = 1
    BY_STAGE = BY_ROOM + ROOMS * A_ROOM
    READY_BELOW = BY_STAGE + STAGES * A_STAGE
    SPLIT_OVER = READY_BELOW + 8 * DEPTHS * DEPTHS
    PARENT_COVERS = SPLIT_OVER + DEPTHS * 8
    CELL_PARENT = PARENT_COVERS + 4 * DEPTHS * 4 * 3 * 3
    COLUMN_TAKES = CELL_PARENT + DEPTHS * 8
    HOME_CARD = COLUMN_TAKES + 16 * ORIGINS * RANKS

cdef struct Below:       # what lies under a column's run
    Cards ends[4]        # the segment's top card, its deepest, and its top card twice more
    Cards next_ends[4]   # the same of the segment under it, but for the last
    Cards within[4]      # all the cards, and the top cards of three segments, of two and of one
    Cards cover          # the run's own base, unless that lies on the table
    Cards top
    unsigned segments    # up to 7,
    unsigned few_segments  # and up to 3
    unsigned kind        # by those, and whether the segment has several cards
    unsigned short lowest_rank
    unsigned short parent_depth  # of the cover

cdef struct Outlook:
    Cards in_runs
    Cards heads          # the deepest card of each run
    Cards bases          # those that lie on segments
    Cards cells
    Cards ready          # the cards that the foundations take next
    Cards fitting        # the cards that fit on some top card
    Cards under_runs     # the top cards of the covered segments,
    Cards fitting_soon   # and the cards that fit on those
    Cards for_cells      # the cards that take one from a cell
    Cards on_cells       # and those that fit on one
    # Quads. They lie elsewhere, or the whole outlook would have to stay in memory.
    Cards* for_ends      # `ready`, `fitting`, `for_cells`, and the cards that take a base
    Cards* for_lifted    # the cards that are nearly ready, fit soon, take a base, or fit in a run
    size_t lagging_rank     # the lowest that is ready
    int8_t* weights
    int8_t* by_room      # those for this position's room,
    int8_t* by_stage     # and for its stage

cdef struct Scoring:     # a step's score in the making
    int total
    int size
    Features features    # the compiler drops these, unless the policy is learning

cdef struct Shortlist:   # a list of likely steps in the making
    At at
    Shape shape
    bint is_learning
    Outlook outlook
    int longest          # run that may move to a parent,
    int most             # and to an empty column
    Word placed          # a bit for each column whose whole run can go to a parent,
    Word storable        # and for each whose run is short enough for the cells or an empty column
    Step* steps
    Step* end

cdef inline size_t depth_of(Below* b, Cards cards) noexcept nogil:
    # From 0, if one of these is right under the run, to 4 if none is in the column.
    return count(missing(b.within, cards))

cdef inline void look_below(Below* b, Segment* segment, Below* under, int built_by) noexcept nogil:
    cdef Cards top = first(segment.word), head = bit(highest(run_of(segment.word)))
    fill(b.ends, top, head, top, top)
    fill(b.next_ends, under.top, under.ends[2], under.top, 0)
    fill(b.within, segment.cards, top | under.within[1], top | under.top, top)
    b.cover, b.top, b.lowest_rank = bit(segment.cover), top, rank_of(lowest(segment.cards))
    b.segments, b.few_segments = min(under.segments + 1, 7), min(under.segments + 1, 3)
    b.kind = flag(b.few_segments - 1, top ^ head)
    cdef Cards hosts = parents_of(segment.cover, built_by)
    b.parent_depth = DEPTHS - 1 - count(flags(segment.cards & hosts, b.within[2] & hosts, b.within[1] & hosts, top & hosts))

cdef inline void look_at_room(Outlook* o, At at, int8_t* weights, int decks) noexcept nogil:
    cdef size_t room = min(at.free_cells, MOST_FREE) * (MOST_EMPTY + 1) + min(at.empty_columns, MOST_EMPTY)
    cdef size_t stage = min(<size_t>at.segments_left // (SEGMENTS_A_STAGE * decks), STAGES - 1)
    o.weights, o.by_room, o.by_stage = weights, weights + BY_ROOM + room * A_ROOM, weights + BY_STAGE + stage * A_STAGE

cdef inline Scoring no_score() noexcept nogil:
    return Scoring(total=0, size=0, features=no_features())

cdef inline void weigh(Scoring* s, Outlook* o, int8_t* weights, size_t number) noexcept nogil:
    s.total += weights[number]
    s.features.entries[s.size] = weights + number - o.weights
    s.size += 1

cdef inline bint is_moving_on(Outlook* o, Below* b) noexcept nogil:
    # Whether the segment's top card is ready, or its deepest fits somewhere.
    return missing_each(b.ends, o.for_ends) < 12

cdef inline size_t origin_of(Outlook* o, int card) noexcept nogil:
    # For a card of a run.
    return FROM_RUN + (o.heads >> card & 1) + (o.bases >> card & 1)

cdef inline Scoring of_clearing(Outlook* o, Below* b) noexcept nogil:
    # A column's whole run leaves.
    cdef Scoring s = no_score()
    weigh(&s, o, o.by_room + UNCOVERED, <size_t>b.kind * 16 + missing_each(b.ends, o.for_ends))
    weigh(&s, o, o.by_room + NEXT_DOWN, <size_t>b.few_segments * 16 + missing_each(b.next_ends, o.for_ends) - is_moving_on(o, b))
    weigh(&s, o, o.by_room + HOSTS_BELOW, depth_of(b, o.for_cells) * DEPTHS + depth_of(b, o.fitting))
    cdef size_t number = depth_of(b, o.ready) * DEPTHS + depth_of(b, o.ready << RANK_BITS)
    weigh(&s, o, o.weights + READY_BELOW, number * 8 + b.segments)
    weigh(&s, o, o.by_stage + LOWEST_BELOW, digit(b.segments, b.lowest_rank - o.lagging_rank, 8))
    return s

cdef inline Scoring of_splitting(Outlook* o, Below* b, Cards rest) noexcept nogil:
    # The top of a column's run leaves the rest.
    cdef Scoring s = no_score()
    cdef size_t number = flags(b.top, first(rest) & o.ready, rest & o.ready, rest & o.heads & o.fitting)
    weigh(&s, o, o.by_room + SPLIT, digit(number, count(rest) - 1, 4))
    weigh(&s, o, o.weights + SPLIT_OVER, depth_of(b, o.ready) * 8 + b.segments)
    return s

cdef inline Scoring to_parent(Scoring s, Outlook* o, int card, size_t origin, int size, Word target, Below* b) noexcept nogil:
    # `b` is under the target's run.
    weigh(&s, o, o.by_room + PARENT_ROOM, digit(origin, size - 1, 4))
    weigh(&s, o, o.by_stage + PARENT_RANK, rank_of(card) * ORIGINS + origin)
    cdef size_t number = flag(flag(depth_of(b, o.ready), target & o.ready), target & o.bases & o.fitting)
    number = digit(number * 4 + b.few_segments, count(run_of(target)) - 1, 3)
    weigh(&s, o, o.weights + PARENT_COVERS, digit(number, size - 1, 3))
    return s

cdef inline Scoring to_cells(Scoring s, Outlook* o, int card, int size, Below* b) noexcept nogil:
    weigh(&s, o, o.by_room + CELL_ROOM, digit(is_moving_on(o, b), size - 1, 3))
    weigh(&s, o, o.by_stage + CELL_RANK, rank_of(card))
    weigh(&s, o, o.by_room + CELL_CARD, 2 * missing(o.for_lifted, bit(card)) + (o.on_cells >> card & 1))
    weigh(&s, o, o.weights + CELL_PARENT, digit(b.parent_depth, rank_of(card) - o.lagging_rank, 8))
    return s

cdef inline Scoring to_column(Scoring s, Outlook* o, Cards cards, size_t origin, Cards guests, Below* b) noexcept nogil:
    # `guests` are the children of the top card.
    cdef int card = highest(cards)
    weigh(&s, o, o.by_room + COLUMN_ROOM, digit(flag(origin, is_moving_on(o, b)), count(cards) - 1, 3))
    cdef size_t number = flags(guests & o.cells, guests & o.bases, guests & o.under_runs, bit(card) & o.fitting_soon)
    weigh(&s, o, o.weights + COLUMN_TAKES, (rank_of(card) * 16 + number) * ORIGINS + origin)
    return s

cdef inline Scoring to_home(Scoring s, Outlook* o, At at, int card, size_t origin, int lifts, Cards guests) noexcept nogil:
    # `guests` are the card's children that are still in play.
    cdef Cards follower = bit(card + RANK_BITS)
    weigh(&s, o, o.by_room + HOME_ROOM, digit(origin, lifts, 3))
    cdef size_t number = flag(flag(origin, follower & (at.tops.once | o.cells)), follower & (o.under_runs | o.in_runs))
    number = digit(flag(number, guests & (o.under_runs | o.bases)), count(guests & ~o.in_runs), 3)
    weigh(&s, o, o.weights + HOME_CARD, digit(number, rank_of(card) - o.lagging_rank, 8))
    return s
