"""Waiting for another process. No wait is silent for long."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from filelock import BaseFileLock, Timeout

QUIET_SECONDS = 2
POLL_SECONDS = 0.02

Notify = Callable[[str], None]


def wait_for(condition: Callable[[], object], what: str, notify: Notify, seconds: float = math.inf) -> bool:
    """Whether the condition came true in time. A wait of more than a moment says `what` it is for."""
    started, is_told = time.monotonic(), False
    while not condition():
        waited = time.monotonic() - started
        if waited > seconds:
            return False
        if waited > QUIET_SECONDS and not is_told:
            notify(f"Waiting for {what}.")
            is_told = True
        time.sleep(POLL_SECONDS)
    return True


def try_lock(lock: BaseFileLock, held: ExitStack) -> bool:
    """Take the lock if it is free, until `held` closes."""
    try:
        held.enter_context(lock.acquire(blocking=False))
    except Timeout:
        return False
    return True


@contextmanager
def holding(lock: BaseFileLock, holder: str, notify: Notify) -> Iterator[None]:
    """Hold the lock. `holder` describes whoever may have it now."""
    with ExitStack() as held:
        wait_for(lambda: try_lock(lock, held), holder, notify)
        yield
