/* All of the kernel that differs by compiler or system. Its flags are in setup.py. */
#ifndef FCQ_SYSTEM_H
#define FCQ_SYSTEM_H

#include <stddef.h>
#include <stdint.h>

/* Where the compiler should spend its time. setup.py puts these on the functions. */
#if defined(_MSC_VER)
#define FCQ_HOT __forceinline
#define FCQ_COLD
#elif defined(__clang__)
#define FCQ_HOT inline __attribute__((always_inline))
#define FCQ_COLD __attribute__((optnone))
#else
#define FCQ_HOT inline __attribute__((always_inline))
#define FCQ_COLD __attribute__((optimize(0)))
#endif
#define CYTHON_SMALL_CODE FCQ_COLD

/* Counting bits, of a word that is not 0; and asking for memory ahead of its use. */
#if defined(_MSC_VER)
#include <intrin.h>
static __forceinline int fcq_trailing_zeros(uint64_t word) {
    unsigned long place;
    _BitScanForward64(&place, word);
    return (int)place;
}
static __forceinline int fcq_leading_zeros(uint64_t word) {
    unsigned long place;
    _BitScanReverse64(&place, word);
    return 63 ^ (int)place;
}
#if defined(_M_X64)
#define fcq_prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define fcq_prefetch(address) __prefetch(address)
#endif
#else
#define fcq_trailing_zeros __builtin_ctzll
#define fcq_leading_zeros __builtin_clzll
#define fcq_prefetch __builtin_prefetch
#endif

/* Every processor with AVX2 and BMI2 also counts leading zeros, which compilers cannot all ask about. */
static inline int fcq_has_avx2(void) {
#if defined(_MSC_VER) && defined(_M_X64)
    const int fma_popcnt_xsave_avx = 1 << 12 | 1 << 23 | 1 << 27 | 1 << 28;
    const int bmi_avx2_bmi2 = 1 << 3 | 1 << 5 | 1 << 8;
    int leaves[4], basic[4], extended[4];
    __cpuid(leaves, 0);
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return leaves[0] >= 7 && (basic[2] & fma_popcnt_xsave_avx) == fma_popcnt_xsave_avx
        && (extended[1] & bmi_avx2_bmi2) == bmi_avx2_bmi2
        && (_xgetbv(0) & 6) == 6; /* the system saves the wide registers */
#elif defined(__x86_64__)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")
        && __builtin_cpu_supports("popcnt");
#else
    return 0;
#endif
}

/* Advice to the system and the allocator, which only Linux and glibc take. */
#if defined(__linux__)
#include <sys/mman.h>
#endif
static inline void fcq_ask_for_huge_pages(void *start, size_t size) {
#if defined(MADV_HUGEPAGE)
    size_t into_page = (size_t)start % (size_t)getpagesize();
    madvise((char *)start - into_page, size + into_page, MADV_HUGEPAGE);
#endif
}
#if defined(__GLIBC__)
#include <malloc.h>
#define fcq_return_free_pages() malloc_trim(0)
#define fcq_map_blocks_from(size) mallopt(M_MMAP_THRESHOLD, size)
#else
#define fcq_return_free_pages()
#define fcq_map_blocks_from(size)
#endif

#endif
