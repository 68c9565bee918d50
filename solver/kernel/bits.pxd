# Helpers that every step needs inlined, which Cython only does from a .pxd.

from fcq.solver.kernel.structs cimport *

cdef extern from *:
    int lowest "__builtin_ctzll" (Cards cards) noexcept
    int leading_zeros "__builtin_clzll" (Cards cards) noexcept
    void prefetch "__builtin_prefetch" (const void* address) noexcept

cdef inline int highest(Cards cards) noexcept:
    return 63 ^ leading_zeros(cards)

cdef inline Cards bit(int card) noexcept:
    return <Cards>1 << card

cdef inline Cards first(Cards cards) noexcept:
    return cards & -cards

cdef inline int rank_of(int card) noexcept:
    return card >> 2

cdef inline Cards below_rank(int rank) noexcept:
    return bit(4 * min(rank, KING + 1)) - 1

cdef inline int count(Cards cards) noexcept:
    cards -= (cards >> 1) & 0x5555555555555555ULL
    cards = (cards & 0x3333333333333333ULL) + ((cards >> 2) & 0x3333333333333333ULL)
    return (((cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56

cdef inline Cards whole_ranks(Cards cards) noexcept:
    cards |= cards >> 2
    return ((cards | cards >> 1) & HEARTS) * ACES

cdef inline Cards matching(Cards cards, int built_by) noexcept:
    # The cards of the same ranks whose suits may be built with these.
    if built_by == ALTERNATE_COLOR:
        cards |= cards >> 2
        return ((cards & HEARTS) << 1 | (cards >> 1) & HEARTS) * 5
    return cards if built_by == SUIT else whole_ranks(cards)

cdef inline Cards children(Cards cards, int built_by) noexcept:
    return matching(cards >> 4, built_by)

cdef inline Cards parents(Cards cards, int built_by) noexcept:
    return matching(cards << 4 & ALL_CARDS, built_by)

cdef inline Cards next_up(Cards home) noexcept:
    return (home << 4 | ACES) & ~home & ALL_CARDS

cdef inline void add(Bag* bag, Cards cards) noexcept:
    bag.twice |= bag.once & cards
    bag.once |= cards

cdef inline void remove(Bag* bag, Cards cards) noexcept:
    bag.once &= ~cards | bag.twice
    bag.twice &= ~cards

cdef inline Cards run_of(Word column) noexcept:
    return column & ALL_CARDS

cdef inline int pile_of(Word column) noexcept:
    return column >> PILE_SHIFT

cdef inline int run_size(Cards run) noexcept:
    return rank_of(highest(run)) - rank_of(lowest(run)) + 1

cdef inline void take(At at, int column, Cards cards, Pile* piles) noexcept:
    cdef Word word = at.columns[column]
    cdef Word beneath = piles[pile_of(word)].word
    remove(&at.tops, first(word))
    word ^= cards
    cdef Word uncovers = -<Word>(run_of(word) == 0)
    word ^= (word ^ beneath) & uncovers
    at.columns[column] = word
    at.piles_left -= (beneath & uncovers) != 0
    at.empty_columns += word == 0
    add(&at.tops, first(word))

cdef inline void put(At at, int column, Cards cards) noexcept:
    cdef Word word = at.columns[column]
    remove(&at.tops, first(word))
    at.columns[column] = word | cards
    at.empty_columns -= word == 0
    add(&at.tops, first(cards))

cdef inline Move move_of(int card, int source, int target) noexcept:
    return card | source << 8 | target << 16

cdef inline int card_of(Move move) noexcept:
    return move & 255

cdef inline int source_of(Move move) noexcept:
    return move >> 8 & 255

cdef inline int target_of(Move move) noexcept:
    return move >> 16

cdef inline Word scramble(Word word) noexcept:
    word *= 0x9E3779B97F4A7C15ULL
    return word ^ word >> 32
