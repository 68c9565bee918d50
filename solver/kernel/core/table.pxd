from libc.stdint cimport uint32_t, uint64_t
from fcq.solver.kernel.core.budget cimport Budget, Buffer
from fcq.solver.kernel.core.cards cimport Word
from fcq.solver.kernel.core.codes cimport Heads
from fcq.solver.kernel.core.moves cimport Node, Step
from fcq.solver.kernel.core.position cimport MAX_SEGMENTS

cdef class TranspositionTable:
    cdef Budget budget
    cdef Buffer key_buffer, parent_buffer, slot_buffer
    cdef Word* keys
    cdef Node* parents
    cdef uint32_t* slots
    cdef uint64_t slot_count, size, capacity, room
    cdef bint is_tight, trusts_hashes
    cdef uint32_t node_mask
    cdef int words
    cdef int reset(self, int words, uint64_t room) except -1 nogil
    cdef void limit(self, uint64_t room) noexcept
    cdef void release(self) noexcept
    cdef Word* key_of(self, Node node) noexcept nogil
    cdef Word locate(self, Word* key) noexcept nogil
    cdef void fetch_slot(self, Word hashed) noexcept nogil
    cdef void fetch_match(self, Word hashed) noexcept nogil
    cdef Node find(self, Word* key, Word hashed) noexcept nogil
    cdef int store(self, Word* key, Word hashed, Node parent) except -1 nogil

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
