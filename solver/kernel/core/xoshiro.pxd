# Blackman and Vigna's generator xoshiro256**, seeded by SplitMix64 as they advise.

from libc.stdint cimport uint64_t

cdef struct Generator:
    uint64_t s[4]

cdef inline void seed_generator(Generator* g, uint64_t seed) noexcept:
    cdef int index
    cdef uint64_t mixed
    for index in range(4):
        seed += 0x9E3779B97F4A7C15ULL
        mixed = (seed ^ (seed >> 30)) * 0xBF58476D1CE4E5B9ULL
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBULL
        g.s[index] = mixed ^ (mixed >> 31)

cdef inline uint64_t rotated(uint64_t word, int bits) noexcept:
    return (word << bits) | (word >> (64 - bits))

cdef inline uint64_t draw(Generator* g) noexcept:
    cdef uint64_t drawn = rotated(g.s[1] * 5, 7) * 9
    cdef uint64_t shifted = g.s[1] << 17
    g.s[2] ^= g.s[0]
    g.s[3] ^= g.s[1]
    g.s[1] ^= g.s[2]
    g.s[0] ^= g.s[3]
    g.s[2] ^= shifted
    g.s[3] = rotated(g.s[3], 45)
    return drawn

cdef inline int draw_below(Generator* g, uint64_t bound) noexcept:
    # The lowest 2^64 mod `bound` draws would favour the low remainders.
    cdef uint64_t drawn = draw(g)
    while drawn < bound and drawn < -bound % bound:
        drawn = draw(g)
    return drawn % bound
