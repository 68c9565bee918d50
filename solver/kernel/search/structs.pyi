from cython.cimports.fcq.solver.kernel.core.cards import Cards, Word
from cython.cimports.fcq.solver.kernel.core.features import Features
from cython.cimports.fcq.solver.kernel.core.moves import Move, Node
from cython.cimports.fcq.solver.kernel.core.position import Position

ALIVE: Node
DEAD: Node
OPEN: Node
NODES_BETWEEN_CHECKS: int
ROUNDS_BETWEEN_CHECKS: int
BATCH: int
LONGEST_TRY: int
ROLLOUTS: int
WIDEST_GAP: int
RECENT_ANSWERS: int

class Visit:
    parent: Node
    heir: Node
    trail_start: Node
    fingerprint: Word
    end: Node
    offset: int
    position: Position

class Choice:
    features: Features
    slope: float
    spreading: float

class Child:
    hashed: Word
    parent: Node
    score: int
    level: int
    ends_search: int

class Reached:
    node: Node
    moves_left: int
    position: Position

class Answer:
    covers: Cards
    home: Cards
    moves: int

class Homeward:
    moves: list[Move]

class Opened:
    node: Node
    parent: Node

class Plateau:
    first: Node
    current: Node
    start: int
    end: int
    exits: int
