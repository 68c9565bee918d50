from fcq.solver.kernel.core.cards cimport DECK_SIZE, Cards
from fcq.solver.kernel.core.moves cimport Move, Step
from fcq.solver.kernel.core.position cimport At
from fcq.solver.kernel.games.freecell.evaluation cimport EvaluatedFreeCell
from fcq.solver.kernel.games.freecell.playing cimport FreeCellPlay
from fcq.solver.kernel.games.freecell.structs cimport Face

cdef class SingleMoveFreeCell(EvaluatedFreeCell):
    cdef int list_steps(self, At at, Step* steps) noexcept nogil
    cdef int list_homeward(self, At at, Step* steps) noexcept nogil
    cdef void play(self, At at, Move move) noexcept nogil

cdef class DiggingFreeCell(FreeCellPlay):
    cdef Face faces[2 * DECK_SIZE]
    cdef Face* face_with[DECK_SIZE]
    cdef int list_steps(self, At at, Step* steps) noexcept nogil
    cdef int list_costed(self, At at, Step* steps, Cards gaining, int spare) noexcept nogil
    cdef void play(self, At at, Move move) noexcept nogil
