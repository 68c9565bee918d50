"""Listening, running a process of the service on each core, and bounding each connection."""

import asyncio
import json
import signal
import socket
import sys
from functools import partial
from http import HTTPStatus

import uvicorn
from starlette.applications import Starlette
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.supervisors import Multiprocess

from fcq.cli.processes import end_with_the_command, ignoring_ctrl_c
from fcq.cli.web.app import make_app
from fcq.cli.web.terms import ARRIVAL_SECONDS, DELIVERY_SECONDS, MAX_HEADER_BYTES, Terms
from fcq.solver.machine import usable_cores

PIECE_BYTES = 1 << 14  # parsed between two looks at the size


def listen(address: str, port: int) -> socket.socket:
    """Raises OSError."""
    family, *_, place = socket.getaddrinfo(address, port, type=socket.SOCK_STREAM)[0]
    listener = socket.create_server(place, family=family)
    # Connections inherit this. Without it, a reply on a kept connection can wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(listener: socket.socket, terms: Terms, processes: int | None) -> None:
    """Until Ctrl-C, SIGTERM or the end of its terminal. A process that dies is replaced."""
    config = uvicorn.Config(
        partial(_app_of_a_child, terms),
        factory=True,
        workers=processes or usable_cores(),
        http=BoundedConnection,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        access_log=False,
        log_level="warning",
        timeout_graceful_shutdown=int(terms.seconds) + 1,
        timeout_worker_healthcheck=60,
    )
    _Supervisor(config, [listener]).run()


class _Supervisor(Multiprocess):
    def init_processes(self) -> None:
        with ignoring_ctrl_c():  # or one that is still importing would end in a traceback
            super().init_processes()

    if sys.platform == "win32":

        def terminate_all(self) -> None:
            """uvicorn would send Ctrl-Break, which only a whole console can hear."""
            for process in self.processes:
                process.kill()

    else:

        def __init__(self, config: uvicorn.Config, sockets: list[socket.socket]) -> None:
            is_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
            super().__init__(config, sockets)
            # To uvicorn, SIGHUP means "restart".
            signal.signal(
                signal.SIGHUP, signal.SIG_IGN if is_nohup else lambda *_: signal.raise_signal(signal.SIGTERM)
            )


def _app_of_a_child(terms: Terms) -> Starlette:
    end_with_the_command()
    return make_app(terms)


class BoundedConnection(HttpToolsProtocol):
    """uvicorn limits neither the size of headers, nor the time that a client takes to send or to read."""

    _header_bytes = 0  # all of the arriving request but its body
    _arrival: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_request()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_expecting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), PIECE_BYTES):
            if self.transport.is_closing():
                return
            self._expect_request()
            self._header_bytes += len(piece := data[start : start + PIECE_BYTES])
            super().data_received(piece)
            if self._header_bytes > MAX_HEADER_BYTES:
                self._refuse(431, f"a request's headers may have {MAX_HEADER_BYTES >> 10} KiB")

    def on_message_begin(self) -> None:
        self._expect_request()
        super().on_message_begin()

    def on_body(self, body: bytes) -> None:
        self._header_bytes -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._stop_expecting()
        super().on_message_complete()

    def on_response_complete(self) -> None:
        if self.transport.get_write_buffer_size():
            self.loop.call_later(DELIVERY_SECONDS, self._drop_if_unread)
        super().on_response_complete()

    def _expect_request(self) -> None:
        if not self._arrival:
            late = f"the request did not arrive within {ARRIVAL_SECONDS} seconds"
            self._arrival = self.loop.call_later(ARRIVAL_SECONDS, self._refuse, 408, late)

    def _stop_expecting(self) -> None:
        if self._arrival:
            self._arrival.cancel()
        self._arrival, self._header_bytes = None, 0

    def _drop_if_unread(self) -> None:
        if self in self.connections and self.transport.get_write_buffer_size():
            self.transport.abort()

    def _refuse(self, status: int, words: str) -> None:
        is_answered = self.cycle and self.cycle.scope is self.scope and self.cycle.response_started
        if not (is_answered or self.transport.is_closing()):
            body = json.dumps({"error": words}) + "\n"
            head = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nconnection: close\r\n"
            head += f"content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
            self.transport.write((head + body).encode())
        self.transport.close()
