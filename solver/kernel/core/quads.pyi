from cython import pointer
from cython.cimports.fcq.solver.kernel.core.cards import Cards

def fill(sets: pointer[Cards], a: Cards, b: Cards, c: Cards, d: Cards) -> None: ...
