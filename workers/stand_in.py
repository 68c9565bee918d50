"""fakeredis, served on a Unix socket for as long as a block of code runs."""

import io
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, cast

from fakeredis import TcpFakeServer
from fakeredis._clients._tcp_server import TCPFakeRequestHandler

from fcq.workers.address import REPLY_SECONDS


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
        self._patient = self.connection.dup()
        self._patient.settimeout(REPLY_SECONDS)
        self.writer.writer = cast(Any, self._patient.makefile("wb"))

    def finish(self) -> None:
        with self._patient, suppress(OSError):
            self.writer.writer.close()
        super().finish()


class _UnixFakeServer(TcpFakeServer):
    address_family = socket.AF_UNIX
    request_queue_size = 128

    def __init__(self, path: Path) -> None:
        super().__init__(cast(Any, str(path)))
        self.RequestHandlerClass = _Handler
        self.daemon_threads = True
        self._ports = count(1)

    def get_request(self) -> tuple[socket.socket, tuple[str, int]]:
        return self.socket.accept()[0], ("local", next(self._ports))  # fakeredis tells clients by address

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A client that hangs up in mid-reply is no news; the default prints a traceback."""


@contextmanager
def serving(path: Path) -> Iterator[None]:
    path.unlink(missing_ok=True)
    with _UnixFakeServer(path) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
            path.unlink(missing_ok=True)
