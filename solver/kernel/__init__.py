"""The compiled search. Each module is Python source that only runs once Cython has compiled it.

On x86-64 the modules that work on bits are built twice, and the build with newer instructions is imported
where the processor has them. Both give the same answers; FCQ_PLAIN_KERNEL=1 asks for the plain one.
"""

import os
from collections.abc import MutableSequence

from fcq.solver.kernel.processor import has_avx2

USES_AVX2 = has_avx2() and not os.environ.get("FCQ_PLAIN_KERNEL")


def prefer_avx2(path: MutableSequence[str]) -> None:
    """Each such subpackage calls this with its `__path__`."""
    if USES_AVX2:
        path.insert(0, f"{path[0]}{os.sep}avx2")
