"""Which instructions this processor has."""

from cython.cimports.fcq.solver.kernel.instructions import HAS_AVX2


def has_avx2() -> bool:
    return HAS_AVX2
