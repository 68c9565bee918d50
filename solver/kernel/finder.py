"""Works out the number of a Microsoft or FreeCell Pro deal from the order of its pack."""

from collections.abc import Iterator

import cython
from cython.cimports.libc.stdint import uint32_t, uint64_t

from fcq.solver.kernel.dealer import pack_by_rank

MULTIPLIER = cython.declare(uint32_t, 214013)
INCREMENT = cython.declare(uint32_t, 2531011)
# The three stretches of numbers, as in `Dealer.deal`: the first, how many, and what is added to each draw.
STRETCHES = ((0, 1 << 31, 0), (1 << 31, 1 << 31, 0x8000), (1 << 32, 1 << 32, 1))


def numbers_of(pack: list[int]) -> Iterator[int]:
    """Those that shuffle one deck into this order."""
    unused, draws = pack_by_rank(), []
    for card in pack:
        draws.append(draw := unused.index(card))
        unused[draw] = unused[len(unused) - 1]
        unused.pop()
    for first, size, added in STRETCHES:
        # The first draw leaves one in 52 of the generator's high halves, and the low half is tried in full.
        for high in range((draws[0] - added) % len(pack), size >> 16, len(pack)):
            for state in states_that_fit(bytes(draws), high << 16, (size >> 16) - 1, added):
                yield first + (state - INCREMENT) * pow(int(MULTIPLIER), -1, size) % size


@cython.cfunc
def states_that_fit(draws: bytes, start: uint64_t, kept: uint32_t, added: uint32_t) -> list[int]:
    wanted: cython.p_uchar = cython.cast(cython.p_uchar, draws)
    found = []
    first: uint64_t
    for first in range(start, start + (1 << 16)):
        state: uint32_t = first * MULTIPLIER + INCREMENT
        if ((state >> 16 & kept) + added) % 51 == wanted[1]:  # a constant, so that this needs no division
            left: uint32_t = 51
            while left and ((state >> 16 & kept) + added) % left == wanted[52 - left]:
                state, left = state * MULTIPLIER + INCREMENT, left - 1
            if not left:
                found.append(first)
    return found
