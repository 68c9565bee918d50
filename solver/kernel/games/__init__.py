"""The games as the searches see them: steps, scores and keys."""

from fcq.solver.kernel import prefer_avx2

prefer_avx2(__path__)
