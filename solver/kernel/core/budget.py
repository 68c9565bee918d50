"""What a search may use: the limits on one board, and raw memory."""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.time import perf_counter
from cython.cimports.fcq.solver.kernel.core.system import ask_for_huge_pages, map_blocks_from
from cython.cimports.fcq.solver.kernel.core.system import return_free_pages
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import free, realloc

from fcq.solver.model.settings import Limits

LARGE = cython.declare(cython.size_t, 1 << 21)
MANY_HUGE_PAGES = cython.declare(cython.size_t, 1 << 23)  # so that the last, half used, adds little
HUGE = cython.declare(cython.size_t, 1 << 25)
POLL_SECONDS = cython.declare(cython.double, 0.1)
NO_LIMIT = 1 << 62


def be_frugal() -> None:
    """From now on, let freed blocks go back to the system.

    Once glibc has seen a large block freed, it serves the next ones from its heap, which seldom shrinks.
    """
    map_blocks_from(LARGE // 4)
    return_free_pages()


class Buffer:
    """Raw memory that grows on demand."""

    start: cython.p_void
    size: cython.size_t

    def __dealloc__(self) -> None:
        free(self.start)

    def reserve(self, size: cython.size_t) -> cython.p_void:
        """Make room for `size` bytes, keeping what is there. Room that is never written costs nothing."""
        if size > self.size:
            size += size // 2
            moved: cython.p_void = realloc(self.start, size)
            if moved == cython.NULL:
                with cython.gil:
                    raise MemoryError
            self.start, self.size = moved, size
            if size >= MANY_HUGE_PAGES:
                ask_for_huge_pages(moved, size)  # a long search is mostly cache and page-table misses
            if size >= HUGE:
                return_free_pages()  # the allocator would keep what smaller blocks have left behind
        return self.start

    def release(self) -> None:
        """Give a large buffer back, so that one hard deal does not leave the process large."""
        if self.size >= LARGE:
            free(self.start)
            self.start, self.size = cython.NULL, 0


class LimitReachedError(Exception):
    """Its argument is the name of the limit."""


def now() -> cython.double:
    return perf_counter()  # on Windows, `monotonic` ticks only every 16 ms


class Budget:
    states: uint64_t
    turn_end: uint64_t  # the number of states at which the layers stop for now
    bytes_held: uint64_t  # by the layers, while other searches have their turns
    # These only tell how far a search has come.
    is_polling: bool
    phase: str
    states_so_far: uint64_t
    states_at_room: uint64_t  # when the running search asked for its room,
    bytes_a_state: uint64_t  # and what it said

    def __init__(self, limits: Limits, poll: Callable[[], object] | None) -> None:
        self.max_states = min(limits.max_states or NO_LIMIT, NO_LIMIT)
        self.max_seconds = limits.max_seconds or NO_LIMIT
        self.max_memory = min(limits.max_memory, NO_LIMIT)
        self.poll, self.phase = poll, ""

    def start(self, moment: cython.double) -> None:
        self.states = self.states_so_far = 0
        self.started = moment
        self.next_poll = moment + POLL_SECONDS

    def check(self) -> cython.int:
        """Call this every few milliseconds. It takes Python's global lock only when a poll is due."""
        moment: cython.double = now()
        if moment - self.started >= self.max_seconds:
            with cython.gil:
                raise LimitReachedError("seconds")
        if moment >= self.next_poll:
            with cython.gil:
                run_poll(self, moment)
        return 0

    def check_with(self, uncounted: uint64_t) -> cython.int:
        """`check`, for a search that adds its states only when it ends."""
        self.states_so_far = self.states + uncounted
        return Budget.check(self)

    def bytes_so_far(self) -> uint64_t:
        stored: uint64_t = self.states_so_far - min(self.states_at_room, self.states_so_far)
        return self.bytes_held + stored * self.bytes_a_state

    def spare(self) -> uint64_t:
        """The states that are left of this turn."""
        return self.turn_end - self.states

    def room(self, bytes_a_state: uint64_t) -> uint64_t:
        """How many states a new search may store."""
        self.states_at_room, self.bytes_a_state = self.states, bytes_a_state
        return min(
            self.max_states - self.states,
            (self.max_memory - min(self.bytes_held, self.max_memory)) // bytes_a_state,
        )

    def limit_reached(self) -> Any:
        """What to raise when a search has used its room."""
        return LimitReachedError("states" if self.states >= self.max_states else "memory")


@cython.cfunc
@cython.exceptval(-1)
def run_poll(budget: Budget, moment: cython.double) -> cython.int:
    PyErr_CheckSignals()  # Python handles none until it is asked to
    if budget.poll is not None:
        budget.states_so_far = max(budget.states_so_far, budget.states)
        budget.is_polling = True
        try:
            budget.poll()
        finally:
            budget.is_polling = False
        budget.started += now() - moment  # it may have done other work
    budget.next_poll = now() + POLL_SECONDS
    return 0
