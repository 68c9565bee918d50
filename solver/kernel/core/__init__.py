"""What every search is built from: sets of cards, positions, tables and limits."""

from fcq.solver.kernel import prefer_avx2

prefer_avx2(__path__)
