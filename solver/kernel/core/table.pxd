from libc.stdint cimport uint32_t, uint64_t

from fcq.solver.kernel.core.budget cimport Budget
from fcq.solver.kernel.core.buffer cimport Block
from fcq.solver.kernel.core.structs cimport Node, Word

cdef class Table:
    cdef Budget budget
    cdef Block key_block, parent_block, slot_block
    cdef Word* keys
    cdef Node* parents
    cdef uint32_t* slots
    cdef uint64_t slot_count, size, capacity, room
    cdef uint32_t node_mask
    cdef int words
    cdef int reset(self, int words, uint64_t room) except -1
    cdef void release(self) noexcept
    cdef Word locate(self, Word* key) noexcept
    cdef void fetch_match(self, Word hashed) noexcept
    cdef Node find(self, Word* key, Word hashed) noexcept
    cdef int store(self, Word* key, Word hashed, Node parent) except -1
