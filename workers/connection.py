"""Choosing the server: a shared one, else the private one, else saved files."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from fcq.workers.errors import NoLocalQueueError, ServerError
from fcq.workers.queue import Queue
from fcq.workers.servers import programs
from fcq.workers.servers.home import Home
from fcq.workers.servers.private import lifecycle
from fcq.workers.servers.private.server import PrivateServer
from fcq.workers.servers.server import Server
from fcq.workers.servers.waiting import Notify
from fcq.workers.store.address import URL_VARIABLE, Address

log = logging.getLogger(__name__)


@contextmanager
def connect(url: str | None = None, *, notify: Notify = log.info) -> Iterator[Queue]:
    """Open the queue at `url` or FCQ_REDIS_URL, or else the local one in FCQ_HOME.

    `notify` is given remarks that are meant for people. Raises ServerError, or InputError for a bad URL.
    """
    server = choose_server(url, notify)
    with server.explaining(), server.opened() as store:
        yield Queue(server, store)


@contextmanager
def connect_briefly(url: str | None, notify: Notify, *, needs_redis: bool = False) -> Iterator[Queue]:
    """`connect` for a moment, to look or to steer. With no Redis, this does not wait for a running job."""
    server = choose_server(url, notify, needs_redis=needs_redis)
    with server.explaining(), server.opened_briefly() as store:
        yield Queue(server, store)


def choose_server(url: str | None, notify: Notify, *, needs_redis: bool = False) -> Server:
    if url := url or os.environ.get(URL_VARIABLE):
        return Server(Address(url), notify)
    if sys.platform == "win32":
        raise NoLocalQueueError(f"on Windows, jobs need a shared Redis: set {URL_VARIABLE}")
    home = Home()
    home.make()
    server = PrivateServer(home, notify)
    if lifecycle.is_running(home) or programs.supported():
        return server
    for program in programs.installed():
        notify(f"Passed over {program.path}, which is {program.release}: fcq needs {programs.SUPPORTED}.")
    if needs_redis:
        raise ServerError(
            "this needs Redis: set FCQ_REDIS_URL, or put redis-server on PATH; "
            "`fcq submit` works without either"
        )
    from fcq.workers.servers.saved_jobs import SavedJobs  # fakeredis is slow to import

    return SavedJobs(home, notify)
