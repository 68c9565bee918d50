"""The background process that owns the private server and its worker, and retires them when idle."""

import logging
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from redis import BusyLoadingError, RedisError

from fcq.workers import keys
from fcq.workers.address import Address
from fcq.workers.home import Home
from fcq.workers.local_worker import LOG_FORMAT, LocalWorker
from fcq.workers.private import COMMAND_CLIENT, SOCKET

TICK_SECONDS = 0.1
RESTART_SECONDS = 5
MOST_DEATHS = 2

log = logging.getLogger(__name__)


class Keeper:
    def __init__(self, home: Home, program: str, idle_seconds: float) -> None:
        self._home, self._program, self._idle_seconds = home, program, idle_seconds
        self._address = Address.of_socket(home.socket(SOCKET))
        self._client = self._address.client()
        self._worker = LocalWorker(self._address, home)
        self._deaths_in_a_row = 0
        self._gate = FileLock(home.gate)
        self._server: subprocess.Popen[bytes] | None = None

    def run(self) -> None:
        signal.signal(signal.SIGTERM, lambda number, frame: self._home.stop_request.touch())
        with suppress(Timeout), FileLock(self._home.keeper_lock, timeout=1):  # else there is a keeper already
            try:
                self._start_server()
                self._client.ping()
                self._home.keeper_ready.touch()
                self._watch()
            except RedisError as error:
                log.error("The private server is gone: %s", error)
            finally:
                self._worker.stop()
                self._stop_server()
        self._gate.release()

    def _start_server(self) -> None:
        if not self._is_listening():  # a keeper that was killed leaves its server behind
            self._home.data.mkdir(mode=0o700, exist_ok=True)
            settings = {
                "port": "0",
                "unixsocket": str(self._home.socket(SOCKET)),
                "unixsocketperm": "700",
                "dir": str(self._home.data),
                "appendonly": "yes",
                "appendfsync": "everysec",
                "save": "",
                "loglevel": "warning",
            }
            flags = [word for name, value in settings.items() for word in (f"--{name}", value)]
            self._server = subprocess.Popen([self._program, *flags])
        while not self._address.answers() and self._is_starting():
            time.sleep(0.02)

    def _is_starting(self) -> bool:
        return self._server.poll() is None if self._server else self._is_listening()

    def _is_listening(self) -> bool:
        try:
            return bool(self._client.ping())
        except RedisError as error:
            return isinstance(error, BusyLoadingError)

    def _watch(self) -> None:
        last_busy = time.monotonic()
        last_start = -float("inf")
        # The folder may be deleted under a running server, and then nobody could ask it to stop.
        while self._home.run.exists() and not self._home.stop_request.exists():
            now = time.monotonic()
            if self._has_work() and now - last_start > RESTART_SECONDS:
                self._keep_worker()
                last_start = now
            if self._is_busy():
                last_busy = now
            elif now - last_busy > self._idle_seconds and self._may_retire():
                return
            time.sleep(TICK_SECONDS)

    def _keep_worker(self) -> None:
        self._deaths_in_a_row = self._deaths_in_a_row + 1 if self._worker.has_died else 0
        if self._deaths_in_a_row >= MOST_DEATHS:
            self._home.worker_failing.touch()
        else:
            self._home.worker_failing.unlink(missing_ok=True)
        self._worker.start()

    def _has_work(self) -> bool:
        # Only on request, so that a look at `fcq status` does not undo `fcq stop`.
        return self._home.work_request.exists() and bool(self._client.exists(keys.TURNS))

    def _is_busy(self) -> bool:
        return self._has_work() or any(
            client["name"] == COMMAND_CLIENT for client in self._client.client_list()
        )

    def _may_retire(self) -> bool:
        """Shut the gate, so that no command joins a server that is about to go."""
        try:
            self._gate.acquire(blocking=False)
        except Timeout:
            return False
        if self._is_busy():
            self._gate.release()
        return self._gate.is_locked

    def _stop_server(self) -> None:
        if self._server:
            self._server.terminate()  # Redis syncs its append-only file first
            self._server.wait()
        else:
            with suppress(RedisError):
                self._client.shutdown()


if __name__ == "__main__":
    logging.basicConfig(format=LOG_FORMAT)
    folder, program, idle_seconds = sys.argv[1:]
    Keeper(Home(Path(folder)), program, float(idle_seconds)).run()
