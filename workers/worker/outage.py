"""Backoff, for a worker's process whose Redis is full, absent or demoted."""

import logging
import math
import time
from collections.abc import Callable

from redis import Redis
from redis.backoff import EqualJitterBackoff

FIRST_PAUSE_SECONDS = 0.1
LONGEST_PAUSE_SECONDS = 4.0
LOG_SECONDS = 60
NAP_SECONDS = 0.1
MOST_DOUBLINGS = 10

log = logging.getLogger(__name__)


class Outage:
    """Pauses grow with each failure, and are jittered so that a fleet does not come back all at once."""

    def __init__(self, client: Redis, longest_pause: float = LONGEST_PAUSE_SECONDS) -> None:
        self._client = client
        self._backoff = EqualJitterBackoff(cap=longest_pause, base=FIRST_PAUSE_SECONDS)
        self._failures = 0
        self._next_try = self._logged = -math.inf
        self._is_logged = False

    @property
    def is_try_due(self) -> bool:
        return time.monotonic() >= self._next_try

    def failed(self, error: Exception) -> None:
        self._client.connection_pool.disconnect()  # after a failover, the address leads to another server
        self._failures = min(self._failures + 1, MOST_DOUBLINGS)
        self._next_try = time.monotonic() + self._backoff.compute(self._failures)
        if time.monotonic() - self._logged > LOG_SECONDS:
            self._logged, self._is_logged = time.monotonic(), True
            log.warning("Waiting for Redis: %s", error)

    def pause(self, is_stopping: Callable[[], bool]) -> None:
        """Sleep until the next try is due."""
        while not self.is_try_due and not is_stopping():
            time.sleep(min(NAP_SECONDS, max(self._next_try - time.monotonic(), 0)))

    def ended(self) -> None:
        if self._is_logged:
            log.warning("Redis is back")
        self._failures, self._is_logged = 0, False
