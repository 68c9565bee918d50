"""Which instructions this processor has."""

from cython.cimports.fcq.solver.kernel.core.system import runs_avx2


def has_avx2() -> bool:
    return runs_avx2()
