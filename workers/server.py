"""What a queue needs of the Redis behind it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from redis.backoff import ConstantBackoff
from redis.retry import Retry

from fcq.workers.address import Address
from fcq.workers.store import Store

OUTAGE_TRIES = 300  # a second apart

Notify = Callable[[str], None]


class Server:
    """A server that somebody else runs, along with its workers. The local kinds override what they must."""

    is_shared = True
    works_unattended = True  # whether jobs go on after the command that queued them has ended

    def __init__(self, address: Address, notify: Notify) -> None:
        self.address, self._notify = address, notify
        self._is_awaited = False

    @contextmanager
    def opened(self) -> Iterator[Store]:
        self.address.check()
        with self.address.client() as client:
            yield Store(client, self._read)

    def visited(self) -> AbstractContextManager[Store]:
        """`opened`, for a moment's look or steering."""
        return self.opened()

    def work_added(self) -> None:
        """Called after a submit, an import, a resume or a retry."""

    def work_awaited(self) -> None:
        """Called again and again while somebody waits for a job."""
        self._is_awaited = True

    def _read(self, call: Callable[[], Any]) -> Any:
        """Whoever has been waiting for a job would rather sit out a restart of Redis than begin again."""
        failures = 0

        def tell(error: Exception) -> None:
            nonlocal failures
            failures += 1
            if failures == 1 and self._is_awaited:
                self._notify(f"Lost Redis at {self.address}; trying again for some minutes.")

        return Retry(ConstantBackoff(1), OUTAGE_TRIES if self._is_awaited else 0).call_with_retry(call, tell)
