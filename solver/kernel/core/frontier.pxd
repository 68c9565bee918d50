from fcq.solver.kernel.core.buffer cimport Buffer
from fcq.solver.kernel.core.codes cimport Heads
from fcq.solver.kernel.core.moves cimport Node, Step
from fcq.solver.kernel.core.position cimport MAX_SEGMENTS

cdef class Frontier:
    cdef Buffer buffer
    cdef Node* links
    cdef Heads heads
    cdef int best[MAX_SEGMENTS]
    cdef int worst[MAX_SEGMENTS]
    cdef void clear(self, int levels) noexcept nogil
    cdef void clear_level(self, int level) noexcept nogil
    cdef int best_score(self, int level) noexcept nogil
    cdef int reserve(self, size_t items) except -1 nogil
    cdef void push(self, int level, int score, Node item) noexcept nogil
    cdef void push_steps(self, Step* steps, Node start, Node end, Node parent, int so_far) noexcept nogil
    cdef Node pop(self, int level) noexcept nogil
