from fcq.solver.kernel.core.buffer cimport Block
from fcq.solver.kernel.core.structs cimport MAX_PILES, Choice, Heads, Node

cdef class Frontier:
    cdef Block block
    cdef Node* links
    cdef Heads heads
    cdef int best[MAX_PILES]
    cdef int worst[MAX_PILES]
    cdef void clear(self, int levels) noexcept
    cdef void clear_level(self, int level) noexcept
    cdef int best_score(self, int level) noexcept
    cdef int reserve(self, size_t items) except -1
    cdef void push(self, int level, int score, Node item) noexcept
    cdef void push_choices(self, Choice* choices, Node start, Node end, Node parent, int so_far) noexcept
    cdef Node pop(self, int level) noexcept
