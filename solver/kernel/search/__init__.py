"""The searches that decide a board."""

from fcq.solver.kernel import prefer_avx2

prefer_avx2(__path__)
