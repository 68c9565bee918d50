from cython.cimports.fcq.solver.kernel.core.cards import Word
from cython.cimports.fcq.solver.kernel.core.moves import Move, Node
from cython.cimports.fcq.solver.kernel.core.position import Position

BATCH: int
LONGEST_TRY: int

class Visit:
    move: Move
    parent: Node
    depth: int
    position: Position

class Child:
    hashed: Word
    parent: Node
    score: int
    level: int
    ends_search: int

class Homeward:
    moves: list[Move]
