"""Opening the queue, with its notices on standard error."""

from contextlib import AbstractContextManager

from fcq.cli.terminal.writing import note
from fcq.workers import Queue, connect
from fcq.workers.connection import connect_briefly


def open_queue(url: str | None) -> AbstractContextManager[Queue]:
    return connect(url, notify=note)


def open_queue_briefly(url: str | None, *, needs_redis: bool = False) -> AbstractContextManager[Queue]:
    """For a command that is over in a moment."""
    return connect_briefly(url, note, needs_redis=needs_redis)
