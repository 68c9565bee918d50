from fcq.solver.kernel.memory cimport Block
from fcq.solver.kernel.structs cimport BUCKETS, MAX_PILES, Choice, Node

cdef class Frontier:
    cdef Block block
    cdef Node* links
    cdef Node heads[MAX_PILES][BUCKETS]
    cdef int best[MAX_PILES]
    cdef int worst[MAX_PILES]
    cdef void clear(self, int levels) noexcept
    cdef int reserve(self, size_t items) except -1
    cdef void push(self, int level, int score, Node item) noexcept
    cdef void push_choices(self, Choice* choices, Node start, Node end) noexcept
    cdef Node pop(self, int level) noexcept
