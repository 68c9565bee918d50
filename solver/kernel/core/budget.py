"""The limits on one board, and the way out of a long search."""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.posix.time import CLOCK_MONOTONIC, clock_gettime, timespec

from fcq.solver.model.settings import Limits

POLL_SECONDS = cython.declare(cython.double, 0.1)
NO_LIMIT = 1 << 62


class LimitReachedError(Exception):
    """Its argument is the name of the limit."""


def now() -> cython.double:
    moment = cython.declare(timespec)
    clock_gettime(CLOCK_MONOTONIC, cython.address(moment))
    seconds: cython.double = moment.tv_sec + moment.tv_nsec * 1e-9
    return seconds


class Budget:
    states: uint64_t
    turn_end: uint64_t  # the number of states at which the layers stop for now
    bytes_held: uint64_t  # by the layers, while other searches have their turns

    def __init__(self, limits: Limits, poll: Callable[[], object] | None) -> None:
        self.max_states = min(limits.max_states or NO_LIMIT, NO_LIMIT)
        self.max_seconds = limits.max_seconds or NO_LIMIT
        self.max_memory = min(limits.max_memory, NO_LIMIT)
        self.poll = poll

    def start(self, moment: cython.double) -> None:
        self.states = 0
        self.started = moment
        self.next_poll = moment + POLL_SECONDS

    def check(self) -> cython.int:
        """Call this every few milliseconds: Python handles no signal until it is asked to."""
        PyErr_CheckSignals()
        moment: cython.double = now()
        if moment - self.started >= self.max_seconds:
            raise LimitReachedError("seconds")
        if moment >= self.next_poll and self.poll is not None:
            self.next_poll = moment + POLL_SECONDS
            self.poll()
        return 0

    def spare(self) -> uint64_t:
        """The states that are left of this turn."""
        return self.turn_end - self.states

    def room(self, bytes_a_state: uint64_t) -> uint64_t:
        """How many states a new search may store."""
        return min(
            self.max_states - self.states,
            (self.max_memory - min(self.bytes_held, self.max_memory)) // bytes_a_state,
        )

    def limit_reached(self) -> Any:
        """What to raise when a search has used its room."""
        return LimitReachedError("states" if self.states >= self.max_states else "memory")
