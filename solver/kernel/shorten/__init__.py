"""Making a win short, and proving that it is shortest."""

from fcq.solver.kernel import prefer_avx2

prefer_avx2(__path__)
