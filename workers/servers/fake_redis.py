"""fakeredis, served on a Unix socket for the length of a `with` statement."""

import ctypes
import io
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, cast

from fakeredis import TcpFakeServer
from fakeredis._clients._tcp_server import TCPFakeRequestHandler
from redis import RedisError

from fcq.workers.store.address import REPLY_SECONDS

# Each client has a thread. With the usual stack and malloc arena, a few fill a limited address space.
STACK_BYTES = 1 << 20
M_ARENA_MAX = -8


class _BulkReader(io.BufferedReader):
    def readline(self, size: int | None = -1, /) -> bytes:
        """Whatever has arrived. fakeredis copies its buffer for each line, and packed moves hold many."""
        return self.read1(1 << 20)


class _Handler(TCPFakeRequestHandler):
    def setup(self) -> None:
        super().setup()
        self.rfile = _BulkReader(self.rfile.detach())
        # fakeredis makes the socket non-blocking, which breaks off any reply larger than its buffer.
        # With a timeout, Python waits for room.
        self._blocking = self.connection.dup()
        self._blocking.settimeout(REPLY_SECONDS)
        self.writer.writer = cast(Any, self._blocking.makefile("wb"))

    def finish(self) -> None:
        with self._blocking, suppress(OSError):
            self.writer.writer.close()
        super().finish()


class _UnixFakeServer(TcpFakeServer):
    address_family = socket.AF_UNIX
    request_queue_size = 128

    def __init__(self, path: Path, is_starved: threading.Event) -> None:
        super().__init__(cast(Any, str(path)))
        self.RequestHandlerClass = _Handler
        self._ports, self._is_starved = count(1), is_starved

    def process_request(self, request: Any, client_address: Any) -> None:
        start_thread(partial(self.process_request_thread, request, client_address), self._is_starved)

    def get_request(self) -> tuple[socket.socket, tuple[str, int]]:
        return self.socket.accept()[0], ("local", next(self._ports))  # fakeredis tells clients by address

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A client that hangs up in mid-reply is no news; the default prints a traceback."""
        if isinstance(sys.exception(), MemoryError):
            self._is_starved.set()


def start_thread(work: Callable[[], object], is_starved: threading.Event) -> None:
    """Raises RedisError, and sets `is_starved`, if the process may have no more threads."""
    usual = threading.stack_size(STACK_BYTES)
    try:
        threading.Thread(target=work, daemon=True).start()
    except RuntimeError as error:
        is_starved.set()
        raise RedisError(error) from None
    finally:
        threading.stack_size(usual)


@contextmanager
def serving(path: Path, is_starved: threading.Event) -> Iterator[None]:
    """`is_starved` is set if a client had to be turned away for want of memory or threads."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(M_ARENA_MAX, 1)
    path.unlink(missing_ok=True)
    with _UnixFakeServer(path, is_starved) as server:
        start_thread(partial(server.serve_forever, 0.02), is_starved)
        try:
            yield
        finally:
            server.shutdown()
            path.unlink(missing_ok=True)
