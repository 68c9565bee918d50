# Tallies: how many cards there are of each kind, where twins are one kind.
#
# A tally has so many marks, in the bits of the kind's first cards. So `&` gives the lesser of two numbers, and
# `& ~` what one has more than the other. A tally and one from the end add up by `|`, if their cards differ.

from fcq.solver.kernel.core.cards cimport *

cdef inline Cards ordered(Cards cards, Cards lower, int apart) noexcept nogil:
    # Of each bit in `lower` and the one so far above it, the lower is set first.
    cdef Cards low = cards & lower, high = (cards >> apart) & lower
    return (cards & ~(lower | lower << apart)) | low | high | (low & high) << apart

cdef inline Cards tally(Cards cards, int built_by) noexcept nogil:
    cards = ordered(cards, FIRST_SUITS, 2)
    return ordered(ordered(cards, ALL_CARDS & ~BLACK, 1), HEARTS << 1, 1) if built_by == RANK else cards

cdef inline Cards tally_from_the_end(Cards cards, int built_by) noexcept nogil:
    return ALL_CARDS & ~tally(ALL_CARDS & ~cards, built_by)

cdef inline Cards next_marks(Cards marks, int built_by) noexcept nogil:
    # For each kind, the mark that one more card would add.
    return ~marks & (HEARTS | marks << 1 if built_by == RANK else FIRST_SUITS | marks << 2)

cdef inline Cards places_on(Cards cards, int built_by) noexcept nogil:
    # A tally of the children that these cards can take, one each.
    cards = tally(cards, built_by) >> RANK_BITS
    return cards if built_by == RANK else (cards & BLACK) >> 1 | (cards & ~BLACK) << 1
