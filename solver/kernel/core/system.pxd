# What `system.h` gives, on any compiler and system.

from libc.stdint cimport uint64_t

cdef extern from "system.h" nogil:
    int lowest "fcq_trailing_zeros" (uint64_t word) noexcept
    int leading_zeros "fcq_leading_zeros" (uint64_t word) noexcept
    void prefetch "fcq_prefetch" (const void* address) noexcept
    bint runs_avx2 "fcq_has_avx2" () noexcept
    void ask_for_huge_pages "fcq_ask_for_huge_pages" (void* start, size_t size) noexcept
    void return_free_pages "fcq_return_free_pages" () noexcept
    void map_blocks_from "fcq_map_blocks_from" (int size) noexcept
