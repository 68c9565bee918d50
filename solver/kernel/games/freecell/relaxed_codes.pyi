from cython.cimports.fcq.solver.kernel.core.cards import Cards

RED_ACE_RUNS: Cards
SPADES: Cards
TRADE_SHIFT: int
ON_TABLE: int
SIZE_BITS: int
SIZE_MASK: int
CODE_BITS: int
CODE_MASK: int
CODES_A_WORD: int
TOP_SHIFT: int
TOP_BITS: int
HOME_CODES: int
HOME_BITS: int
ORDER_SHIFT: int
ORDER_FOLD: int
LOW_PAIRS: int
HIGH_PAIRS: int
