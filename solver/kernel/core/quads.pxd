# Quads: four sets of cards side by side, which newer processors test at one go.

from fcq.solver.kernel.core.cards cimport Cards

cdef extern from * nogil:
    """
    #ifdef __AVX2__
    #include <immintrin.h>
    #define FCQ_QUAD(sets) _mm256_loadu_si256((const __m256i *)(sets))
    #define FCQ_APART(a, b) _mm256_cmpeq_epi64(_mm256_and_si256(a, b), _mm256_setzero_si256())
    #define FCQ_MISS(a, b) (size_t)(unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(FCQ_APART(a, b)))
    #define fcq_missing(sets, cards) FCQ_MISS(FCQ_QUAD(sets), _mm256_set1_epi64x(cards))
    #define fcq_missing_each(sets, others) FCQ_MISS(FCQ_QUAD(sets), FCQ_QUAD(others))
    #else
    #define FCQ_MISS(s, a, b, c, d) (size_t)(!((s)[0] & (a)) + 2 * !((s)[1] & (b)) + 4 * !((s)[2] & (c)) + 8 * !((s)[3] & (d)))
    #define fcq_missing(sets, cards) FCQ_MISS(sets, cards, cards, cards, cards)
    #define fcq_missing_each(sets, others) FCQ_MISS(sets, (others)[0], (others)[1], (others)[2], (others)[3])
    #endif
    """
    # A bit for each of four sets: whether it has none of these cards; or none of the set beside it.
    size_t missing "fcq_missing" (Cards* sets, Cards cards) noexcept
    size_t missing_each "fcq_missing_each" (Cards* sets, Cards* others) noexcept

cdef inline void fill(Cards* sets, Cards a, Cards b, Cards c, Cards d) noexcept nogil:
    # The first gets the highest bit.
    sets[3], sets[2], sets[1], sets[0] = a, b, c, d
