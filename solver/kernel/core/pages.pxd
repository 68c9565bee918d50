# Not every system has these, and only C can ask whether it does.

cdef extern from * nogil:
    """
    #include <sys/mman.h>
    static inline void ask_for_huge_pages(void *start, size_t size) {
    #ifdef MADV_HUGEPAGE
        size_t into_page = (size_t)start % 4096;
        madvise((char *)start - into_page, size + into_page, MADV_HUGEPAGE);
    #endif
    }
    #ifdef __GLIBC__
    #include <malloc.h>
    #define return_free_pages() malloc_trim(0)
    #define map_blocks_from(size) mallopt(M_MMAP_THRESHOLD, size)
    #else
    #define return_free_pages()
    #define map_blocks_from(size)
    #endif
    """
    void return_free_pages() noexcept
    void map_blocks_from(int size) noexcept
    void ask_for_huge_pages(void* start, size_t size) noexcept
