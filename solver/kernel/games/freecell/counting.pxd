from libc.stdint cimport uint64_t
from fcq.solver.kernel.core.budget cimport Budget
from fcq.solver.kernel.core.cards cimport DECK_SIZE, Cards
from fcq.solver.kernel.core.position cimport MAX_COLUMNS, Shape
from fcq.solver.kernel.core.table cimport TranspositionTable
from fcq.solver.kernel.games.freecell.structs cimport Fixture
from fcq.solver.kernel.games.game cimport Game

cdef class Counting:
    cdef Game game
    cdef Budget budget
    cdef TranspositionTable table
    cdef Shape shape
    cdef int cells
    cdef Fixture fixtures[DECK_SIZE]
    cdef Cards dealt[MAX_COLUMNS]
    cdef Cards top_by_height[MAX_COLUMNS][DECK_SIZE + 1]
    cdef int begin(self) except -1
    cdef uint64_t bytes_held(self) noexcept
    cdef int judge(self, Cards fixed) except -1 nogil
