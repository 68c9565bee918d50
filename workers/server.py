"""What a queue needs of the Redis behind it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fcq.workers.address import Address
from fcq.workers.store import Store

Notify = Callable[[str], None]


class Server:
    """A server that somebody else runs, along with its workers. The local kinds override what they must."""

    is_shared = True
    works_unattended = True  # whether jobs go on after the command that queued them has ended

    def __init__(self, address: Address) -> None:
        self.address = address

    @contextmanager
    def opened(self) -> Iterator[Store]:
        self.address.check()
        with self.address.client() as client:
            yield Store(client)

    def job_added(self) -> None:
        """Called after a submit or an import."""

    def work_awaited(self) -> None:
        """Called again and again while somebody waits for a job."""
