# Helpers that every step needs inlined, which Cython only does from a .pxd.

from fcq.solver.kernel.core.structs cimport *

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

cdef inline Cards twins(Cards cards, int built_by) noexcept:
    # The other cards that build like one of these, by rank or by alternate colours.
    cdef Cards same_color = (cards >> 2 & HEARTS * 3) | (cards & HEARTS * 3) << 2
    return same_color | matching(cards, ALTERNATE_COLOR) if built_by == RANK else same_color

cdef inline Cards children(Cards cards, int built_by) noexcept:
    return matching(cards >> 4, built_by)

cdef inline Cards parents(Cards cards, int built_by) noexcept:
    return matching(cards << 4 & ALL_CARDS, built_by)

cdef inline Cards parents_of(int card, int built_by) noexcept:
    if built_by == ALTERNATE_COLOR:
        return <Cards>0x50 << ((card & ~2) ^ 1) & ALL_CARDS
    return (bit(card) if built_by == SUIT else ACES << (card & ~3)) << 4 & ALL_CARDS

cdef inline Cards next_up(Cards home) noexcept:
    return (home << 4 | ACES) & ~home & ALL_CARDS

cdef inline int home_ranks(At at) noexcept:
    # One deck's foundations, in four bits a suit.
    cdef int suit, ranks = 0
    for suit in range(4):
        ranks |= count(at.home.twice & HEARTS << suit) << 4 * suit
    return ranks

cdef inline Cards home_cards(Word ranks) noexcept:
    cdef Cards home = 0
    cdef int suit
    for suit in range(4):
        home |= HEARTS << suit & below_rank(ranks >> 4 * suit & 15)
    return home

cdef inline Cards safe_cards(At at, int built_by) noexcept:
    # The cards that can go home and will never be missed. A card is only of use as a parent. It is not
    # needed if its children are all home, nor if every child and grandchild could go home instead of
    # being built on it. With two decks both piles of the suit must be ready, or this copy could take
    # the place that the other one needs first.
    cdef Cards left = ALL_CARDS & ~at.home.twice
    cdef Cards ready = next_up(at.home.twice)
    cdef Cards holds_waiting = parents(left & ~ready, built_by)
    return ready & ~(parents(left, built_by) & (holds_waiting | parents(holds_waiting, built_by)))

cdef inline Shape freecell_shape() noexcept:
    # Given as a constant, it lets the compiler make a faster copy of a step for the commonest game.
    return Shape(decks=1, columns=8, built_by=ALTERNATE_COLOR, unlimited=False, fillers=ALL_CARDS)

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

cdef inline Cards top_cards(Word column, int most) noexcept:
    return column & below_rank(rank_of(lowest(column | bit(63))) + most)

cdef inline int longest_run(Shape shape, int free_cells, int empty_columns) noexcept:
    if shape.unlimited:
        return KING + 1
    return (free_cells + 1) << (empty_columns if shape.fillers == ALL_CARDS else 0)

cdef inline Word columns_with(At at, Cards cards, int columns) noexcept:
    # A bit for each column whose run holds one of these cards.
    cdef Word found = 0
    cdef int column
    for column in range(columns - 1, -1, -1):
        found += found + (at.columns[column] & cards != 0)
    return found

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

cdef inline int shake(int luck, int pile) noexcept:
    # Up to about two piles' cost, either way.
    return <int>(scramble(scramble(luck * MAX_PILES + pile)) & 511) - 256 if luck else 0

cdef inline Word fingerprint(At at, int columns) noexcept:
    # A sum, so that the order of the columns does not count. The foundations hold whatever is left.
    cdef Word total = scramble(scramble(at.cells.once) + at.cells.twice)
    cdef int column
    for column in range(columns):
        total += scramble(at.columns[column])
    return scramble(total)
