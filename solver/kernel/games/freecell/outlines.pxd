# Outlines: positions of one deck in which no loose card has a suit.
#
# Twins are one kind. A kind has the place of a card: that of the first suit if a run from it would end in a
# red ace, and else that of the third. Built by rank, it is always the first. So kinds build as if by suit.
#
#      63      56 55  52 51                                  0
#     +----------+------+-------------------------------------+
#     |  floor   | size |        the kinds of the run         |
#     +----------+------+-------------------------------------+
#      the kind of a base that is loose; or FIXED + a base that is not. An empty column is 0.
#
# The floor and the size are the column's code, and say all of it. The cells are a set of kinds, with a
# count of each in place of the second copies. The foundations have their real cards.

from fcq.solver.kernel.core.position cimport *

cdef extern from *:
    const Cards BLACK_ACE_RUNS "0xA5A5A5A5A5A5AULL"  # the cards of runs that would end in a black ace
    const Word ONE_CARD "(1ULL << 52)"

cdef enum:
    FIXED = 64
    SIZE_SHIFT = 52
    CODE_BITS = 11
    CODES = 1 << CODE_BITS
    CODES_A_WORD = 5
    HOME_CODES = 2

cdef struct Outline:
    Cards fixed          # real cards
    Cards bases          # those of them that are in runs
    Position position

cdef struct Column:      # what a code stands for
    Word word
    Cards fixed
    Cards base
    Cards kinds          # a count of all its cards

cdef inline Shape outlined(Shape shape) noexcept nogil:
    shape.built_by, shape.takes_back, shape.is_outlined = SUIT, False, True
    return shape

cdef inline Cards by_rank(Cards cards) noexcept nogil:
    # In each rank's four bits, how many there are.
    cards -= (cards & BLACK) >> 1
    return (cards & FIRST_SUITS) + ((cards >> 2) & FIRST_SUITS)

cdef inline Cards kinds_of(Cards cards, int built_by) noexcept nogil:
    # How many there are of each kind, from that kind's bit up.
    if built_by == RANK:
        return by_rank(cards)
    return by_rank(cards & ~BLACK_ACE_RUNS) + (by_rank(cards & BLACK_ACE_RUNS) << 2)

cdef inline int kind_of(int card, int built_by) noexcept nogil:
    return (card & ~3) + (built_by != RANK) * 2 * (BLACK_ACE_RUNS >> card & 1)

cdef inline Cards present(Cards kinds, int built_by) noexcept nogil:
    # The set of the kinds in a count.
    kinds |= kinds >> 1
    return (kinds | kinds >> 2) & HEARTS if built_by == RANK else kinds & ~BLACK & ALL_CARDS

cdef inline int total(Cards kinds, int built_by) noexcept nogil:
    cdef int fours = count(kinds & (HEARTS << 2)) if built_by == RANK else 0
    return count(kinds) + count(kinds & BLACK) + 3 * fours
