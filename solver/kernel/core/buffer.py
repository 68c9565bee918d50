"""Raw memory that grows on demand."""

import cython
from cython.cimports.fcq.solver.kernel.core.pages import (
    ask_for_huge_pages,
    map_blocks_from,
    return_free_pages,
)
from cython.cimports.libc.stdlib import free, realloc

LARGE = cython.declare(cython.size_t, 1 << 21)
MANY_HUGE_PAGES = cython.declare(cython.size_t, 1 << 23)  # so that the last, half used, adds little
HUGE = cython.declare(cython.size_t, 1 << 25)


def be_frugal() -> None:
    """From now on, let freed blocks go back to the system.

    Once glibc has seen a large block freed, it serves the next ones from its heap, which seldom shrinks.
    """
    map_blocks_from(LARGE // 4)
    return_free_pages()


class Buffer:
    start: cython.p_void
    size: cython.size_t

    def __dealloc__(self) -> None:
        free(self.start)

    def reserve(self, size: cython.size_t) -> cython.p_void:
        """Make room for `size` bytes, keeping what is there. Room that is never written costs nothing."""
        if size > self.size:
            size += size // 2
            moved: cython.p_void = realloc(self.start, size)
            if moved == cython.NULL:
                with cython.gil:
                    raise MemoryError
            self.start, self.size = moved, size
            if size >= MANY_HUGE_PAGES:
                ask_for_huge_pages(moved, size)  # a long search is mostly cache and page-table misses
            if size >= HUGE:
                return_free_pages()  # the allocator would keep what smaller blocks have left behind
        return self.start

    def release(self) -> None:
        """Give a large buffer back, so that one hard deal does not leave the process large."""
        if self.size >= LARGE:
            free(self.start)
            self.start, self.size = cython.NULL, 0
