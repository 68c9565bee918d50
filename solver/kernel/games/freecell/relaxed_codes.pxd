# The fields of a relaxed key, which relaxation.py draws.

from fcq.solver.kernel.core.cards cimport *

cdef extern from *:
    const Cards RED_ACE_RUNS "0x5A5A5A5A5A5A5ULL"  # the cards of runs that would end in a red ace
    const Cards SPADES "0x8888888888888ULL"

cdef enum:
    TRADE_SHIFT = 24     # a move's last byte is one more than the twin to trade with
    ON_TABLE = 64
    SIZE_BITS = 4
    SIZE_MASK = (1 << SIZE_BITS) - 1
    CODE_BITS = 11
    CODE_MASK = (1 << CODE_BITS) - 1
    CODES_A_WORD = 5
    TOP_SHIFT = CODES_A_WORD * CODE_BITS
    TOP_BITS = 64 - TOP_SHIFT
    HOME_CODES = 2
    HOME_BITS = 16
    # The order of twins has the first two bits of each rank for twos to sevens, and the others for the rest.
    ORDER_SHIFT = 6      # from the two of diamonds to bit 0
    ORDER_FOLD = 22
    LOW_PAIRS = 0x333333
    HIGH_PAIRS = 0xCCCCCC
