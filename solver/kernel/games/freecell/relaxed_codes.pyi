from cython.cimports.fcq.solver.kernel.core.cards import Cards

RED_ACE_RUNS: Cards
ON_TABLE: int
SIZE_BITS: int
SIZE_MASK: int
CODE_BITS: int
CODE_MASK: int
CODES_A_WORD: int
HOME_CODES: int
