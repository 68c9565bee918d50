from libc.stdint cimport uint8_t, uint16_t

from fcq.solver.kernel.core.buffer cimport Buffer
from fcq.solver.kernel.core.moves cimport HOME
from fcq.solver.kernel.core.position cimport MAX_CELLS

cdef class MoveRecorder:
    cdef Buffer buffer
    cdef uint16_t* moves
    cdef int length, cell_count, last_run
    cdef uint8_t cells[MAX_CELLS]
    cdef int last_use[HOME + 1]
    cdef void begin(self, const uint8_t* cells, int cell_count) noexcept
    cdef int make_room(self) except -1
    cdef void note(self, int card, int cards, int source, int target) noexcept nogil
    cdef bytes finish(self)
