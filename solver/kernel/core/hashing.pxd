# Hashes. Two positions can share a fingerprint, so no proof rests on one.

from fcq.solver.kernel.core.position cimport *
from fcq.solver.kernel.core.system cimport prefetch

cdef inline Word scramble(Word word) noexcept nogil:
    word *= 0x9E3779B97F4A7C15ULL
    return word ^ (word >> 32)

cdef inline Word square(Word word) noexcept nogil:
    return word * word

cdef inline int cost_noise(int seed, int segment) noexcept nogil:
    # Up to about two segments' cost, either way; none for a seed of 0.
    return <int>(scramble(scramble(seed * MAX_SEGMENTS + segment)) & 511) - 256 if seed else 0

cdef inline Word fingerprint(At at, int columns) noexcept nogil:
    # A sum, so that the order of the columns does not count. The foundations hold whatever is left.
    cdef Word total = scramble(scramble(at.cells.once) + at.cells.twice)
    cdef int column
    for column in range(columns):
        total += scramble(at.columns[column])
    return scramble(total)

cdef inline Word without_suits(Word column, int twins_by) noexcept nogil:
    # A column with each card as the first of its twins.
    if twins_by == ALTERNATE_COLOR:
        return column - 0b11 * ((column >> 2) & FIRST_SUITS)
    return column if twins_by == SUIT else (column & ~ALL_CARDS) | (whole_ranks(run_of(column)) & HEARTS)

cdef inline Word count_twins(Cards cards, int twins_by) noexcept nogil:
    # In each rank's four bits, how many cards there are of each kind.
    cdef Word red = (cards & HEARTS) + ((cards >> 2) & HEARTS)
    cdef Word black = ((cards >> 1) & HEARTS) + ((cards >> 3) & HEARTS)
    return cards if twins_by == SUIT else red + black * (1 if twins_by == RANK else 4)

cdef inline Word blind_fingerprint(At at, int columns, int twins_by) noexcept nogil:
    # The same for positions that differ only in the suits of twins. A scramble alone leaves the high cards of a
    # column so nearly linear that a sum could not tell which column they are in.
    cdef Word total = scramble(scramble(count_twins(at.cells.once, twins_by)) + at.cells.twice)
    cdef int column
    for column in range(columns):
        total += square(scramble(without_suits(at.columns[column], twins_by)))
    return scramble(total)

cdef inline Word coarse_fingerprint(At at, int columns, int twins_by) noexcept nogil:
    # The same for positions with the same foundations, covered segments and kinds of card within reach.
    cdef Word total = scramble(scramble(at.home.twice) + count_twins(at.cells.once, twins_by))
    total = scramble(scramble(total) + count_twins(at.tops.once, twins_by))
    cdef int column
    for column in range(columns):
        total += scramble(scramble(segment_of(at.columns[column])))
    return scramble(scramble(total))
