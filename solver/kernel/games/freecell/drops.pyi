from cython.cimports.fcq.solver.kernel.core.cards import Cards
from cython.cimports.fcq.solver.kernel.core.position import At

def droppable(at: At, built_by: int) -> Cards: ...
