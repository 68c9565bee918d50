# Hashes. Two positions can share a fingerprint, so no proof rests on one.

from fcq.solver.kernel.core.position cimport *

cdef extern from *:
    void prefetch "__builtin_prefetch" (const void* address) noexcept

cdef inline Word scramble(Word word) noexcept:
    word *= 0x9E3779B97F4A7C15ULL
    return word ^ (word >> 32)

cdef inline int cost_noise(int seed, int segment) noexcept:
    # Up to about two segments' cost, either way; none for a seed of 0.
    return <int>(scramble(scramble(seed * MAX_SEGMENTS + segment)) & 511) - 256 if seed else 0

cdef inline Word fingerprint(At at, int columns) noexcept:
    # A sum, so that the order of the columns does not count. The foundations hold whatever is left.
    cdef Word total = scramble(scramble(at.cells.once) + at.cells.twice)
    cdef int column
    for column in range(columns):
        total += scramble(at.columns[column])
    return scramble(total)
