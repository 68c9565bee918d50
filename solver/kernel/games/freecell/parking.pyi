from cython import pointer
from cython.cimports.fcq.solver.kernel.core.cards import Cards
from cython.cimports.fcq.solver.kernel.core.moves import Step
from cython.cimports.fcq.solver.kernel.core.position import At, Shape

def leave_out_idle(at: At, shape: Shape, ready: Cards, steps: pointer[Step], size: int) -> int: ...
