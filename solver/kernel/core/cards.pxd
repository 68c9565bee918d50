# Sets of cards. What the inner loops call is in .pxd files, since Cython inlines from no other.
#
# A card is 4 * rank + suit, with aces at rank 0 and suits in the order H C D S. A set of cards is
# one bit for each, so the lowest bit of a run is its top card and the highest is its base.

from libc.stdint cimport uint64_t

from fcq.solver.kernel.core.system cimport leading_zeros, lowest

ctypedef uint64_t Cards
ctypedef uint64_t Word

cdef extern from * nogil:
    const Cards ALL_CARDS "0xFFFFFFFFFFFFFULL"
    const Cards ACES "0xFULL"
    const Cards KINGS "0xF000000000000ULL"
    const Cards HEARTS "0x1111111111111ULL"
    const Cards FIRST_SUITS "0x3333333333333ULL"   # hearts and clubs, the first of each colour
    const Cards SECOND_SUITS "0xCCCCCCCCCCCCCULL"  # diamonds and spades
    const Cards BLACK "0xAAAAAAAAAAAAAULL"
    const Cards SPADES "0x8888888888888ULL"

cdef enum:
    DECK_SIZE = 52
    KING = 12
    RANK_BITS = 4        # a shift by this many takes a set of cards up or down a rank

cdef enum:               # how columns are built, in the order of rules.BUILT_BY
    ALTERNATE_COLOR, SUIT, RANK

cdef struct Bag:         # a set that can hold a card twice
    Cards once
    Cards twice

cdef inline int highest(Cards cards) noexcept nogil:
    return 63 ^ leading_zeros(cards)

cdef inline Cards bit(int card) noexcept nogil:
    return <Cards>1 << card

cdef inline Cards first(Cards cards) noexcept nogil:
    return cards & -cards

cdef inline int rank_of(int card) noexcept nogil:
    return card >> 2

cdef inline Cards suit_of(int card) noexcept nogil:
    return HEARTS << (card & 3)

cdef inline Cards below_rank(int rank) noexcept nogil:
    return bit(RANK_BITS * min(rank, KING + 1)) - 1

cdef inline int count(Cards cards) noexcept nogil:
    # Compilers turn this into one instruction, where the processor has it.
    cards -= (cards >> 1) & 0x5555555555555555ULL
    cards = (cards & 0x3333333333333333ULL) + ((cards >> 2) & 0x3333333333333333ULL)
    return (((cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56

cdef inline Cards first_of_each_rank(Cards cards) noexcept nogil:
    return cards & ~((cards | SPADES) - HEARTS)

cdef inline Cards whole_ranks(Cards cards) noexcept nogil:
    cards |= cards >> 2
    return ((cards | (cards >> 1)) & HEARTS) * ACES

cdef inline Cards matching(Cards cards, int built_by) noexcept nogil:
    # The cards of the same ranks whose suits may be built with these.
    if built_by == ALTERNATE_COLOR:
        cards |= cards >> 2
        return (((cards & HEARTS) << 1) | ((cards >> 1) & HEARTS)) * 0b101
    return cards if built_by == SUIT else whole_ranks(cards)

cdef inline Cards twins(Cards cards, int built_by) noexcept nogil:
    # The other cards that build like one of these, by rank or by alternate colours.
    cdef Cards same_color = ((cards >> 2) & FIRST_SUITS) | ((cards & FIRST_SUITS) << 2)
    return same_color | matching(cards, ALTERNATE_COLOR) if built_by == RANK else same_color

cdef inline Cards children(Cards cards, int built_by) noexcept nogil:
    # The cards that may lie on one of these.
    return matching(cards >> RANK_BITS, built_by)

cdef inline Cards parents(Cards cards, int built_by) noexcept nogil:
    # The cards that one of these may lie on.
    return matching((cards << RANK_BITS) & ALL_CARDS, built_by)

cdef inline Cards parents_of(int card, int built_by) noexcept nogil:
    # `parents`, quicker for one card.
    if built_by == ALTERNATE_COLOR:
        return (<Cards>(0b101 << RANK_BITS) << ((card & ~2) ^ 1)) & ALL_CARDS
    return ((bit(card) if built_by == SUIT else ACES << (card & ~3)) << RANK_BITS) & ALL_CARDS

cdef inline Cards higher_in_suit(Cards cards) noexcept nogil:
    cards <<= RANK_BITS
    cards |= cards << RANK_BITS
    cards |= cards << 2 * RANK_BITS
    cards |= cards << 4 * RANK_BITS
    return (cards | cards << 8 * RANK_BITS) & ALL_CARDS

cdef inline Cards next_up(Cards home) noexcept nogil:
    # The cards that these foundations take next.
    return ((home << RANK_BITS) | ACES) & ~home & ALL_CARDS

cdef inline void add(Bag* bag, Cards cards) noexcept nogil:
    bag.twice |= bag.once & cards
    bag.once |= cards

cdef inline void remove(Bag* bag, Cards cards) noexcept nogil:
    bag.once &= ~cards | bag.twice
    bag.twice &= ~cards
