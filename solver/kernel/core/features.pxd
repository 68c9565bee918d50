# Features: what a policy knows of a step. Each is an entry in one of its tables.
#
# An entry's number is built up a digit at a time, so that a table has a weight for each mix of its facts.

from libc.stdint cimport int8_t

from fcq.solver.kernel.core.cards cimport Cards

cdef enum:
    TABLES = 20
    TABLE_SIZE = 2048
    FEATURES = 9         # of a step, at most
    WEIGHT_UNIT = 16     # of a score
    E_FOLD = 256         # a step that scores so much more is e times less likely

cdef struct Features:
    int entries[FEATURES]  # 0, which is in no table's use, fills the rest

cdef inline Features no_features() noexcept nogil:
    cdef Features f
    cdef int index
    for index in range(FEATURES):
        f.entries[index] = 0
    return f

cdef inline int score_of(int8_t* weights, Features features) noexcept nogil:
    cdef int index, total = 0
    for index in range(FEATURES):
        total += weights[features.entries[index]]
    return WEIGHT_UNIT * total

cdef inline int entry(int table, int number) noexcept nogil:
    return table * TABLE_SIZE + number

cdef inline size_t flag(size_t number, Cards cards) noexcept nogil:
    # One more digit: whether there are any such cards.
    return 2 * number + (cards != 0)

cdef inline size_t flags(Cards a, Cards b, Cards c, Cards d) noexcept nogil:
    return flag(flag(flag(a != 0, b), c), d)

cdef inline size_t digit(size_t number, size_t value, size_t base) noexcept nogil:
    # One more digit, whose highest also stands for all above it.
    return base * number + min(value, base - 1)
