from cython import pointer
from cython.cimports.fcq.solver.kernel.core.moves import Node

Heads = pointer[pointer[Node]]
KNOWN: int
STORED: int
FULL: int
WON: int
EXHAUSTED: int
GAVE_UP: int
GOING_ON: int
USUAL_WORDS: int
MAX_KEY_WORDS: int
BUCKETS: int
