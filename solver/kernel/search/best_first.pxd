from libc.stdint cimport uint64_t

from fcq.solver.kernel.core.cards cimport Word
from fcq.solver.kernel.core.codes cimport MAX_KEY_WORDS
from fcq.solver.kernel.core.moves cimport MAX_STEPS, Node
from fcq.solver.kernel.core.position cimport MAX_SEGMENTS
from fcq.solver.kernel.core.table cimport TranspositionTable
from fcq.solver.kernel.games.keys cimport Keys
from fcq.solver.kernel.search.base cimport Search
from fcq.solver.kernel.search.structs cimport BATCH, Child

cdef class BestFirstSearch(Search):
    cdef TranspositionTable table
    cdef Keys keys
    cdef Node picked[MAX_SEGMENTS]
    cdef Child children[BATCH + MAX_STEPS]
    cdef Word child_keys[(BATCH + MAX_STEPS) * MAX_KEY_WORDS]
    cdef int child_count
    cdef int run(self, uint64_t most_states) except -1
    cdef int recall_line(self, Node node) except -1 nogil
