from libc.stdint cimport uint64_t

from fcq.solver.kernel.games.keys cimport Keys
from fcq.solver.kernel.search.base cimport Search
from fcq.solver.kernel.core.structs cimport *
from fcq.solver.kernel.core.table cimport Table

cdef class CompleteSearch(Search):
    cdef Table table
    cdef Keys keys
    cdef Choice choices[MAX_CHOICES]
    cdef Node turn[MAX_PILES]
    cdef Child children[BATCH + MAX_CHOICES]
    cdef Word child_keys[(BATCH + MAX_CHOICES) * MAX_KEY_WORDS]
    cdef int child_count
    cdef int run(self, uint64_t most_states) except -1
    cdef int recall_line(self, Node node) except -1
