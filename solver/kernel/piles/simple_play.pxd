from fcq.solver.kernel.core.cards cimport Word
from fcq.solver.kernel.piles.game cimport PileGame
from fcq.solver.kernel.piles.scoring cimport PileWeights
from fcq.solver.kernel.piles.structs cimport MOST_MOVES, Packed

cdef class PilePlayer:
    cdef PileGame game
    cdef PileWeights habits
    cdef Word noise, draws
    cdef Packed moves[MOST_MOVES]
