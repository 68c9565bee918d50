"""The background process that owns the private server and its worker, and retires them when idle."""

import logging
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from redis import RedisError

from fcq.workers.servers import programs
from fcq.workers.servers.home import Home
from fcq.workers.servers.local_worker import LOG_FORMAT, LocalWorker
from fcq.workers.servers.private import redis_process
from fcq.workers.servers.private.disk import DiskWatch
from fcq.workers.servers.private.server import COMMAND_CLIENT
from fcq.workers.store import keys

TICK_SECONDS = 0.1
RESTART_SECONDS = 5
MOST_DEATHS = 2

log = logging.getLogger(__name__)


class Keeper:
    def __init__(self, home: Home, idle_seconds: float) -> None:
        self._home, self._idle_seconds = home, idle_seconds
        address = redis_process.address_of(home)
        self._client = address.client()
        self._worker = LocalWorker(address, home)
        self._deaths_in_a_row = 0
        self._gate = FileLock(home.gate)

    def run(self) -> None:
        signal.signal(signal.SIGTERM, lambda number, frame: self._home.stop_request.touch())
        with suppress(Timeout), FileLock(self._home.keeper_lock, timeout=1):  # else there is a keeper already
            server = redis_process.start(self._home, programs.supported())
            if server is None:
                return
            try:
                self._watch(DiskWatch(self._home, self._client))
            except RedisError as error:
                log.error("The private server is gone: %s", error)
            finally:
                self._worker.stop()
                redis_process.stop(server)
        self._gate.release()

    def _watch(self, disk: DiskWatch) -> None:
        disk.tend()
        self._home.keeper_ready.touch()
        socket = self._home.socket(redis_process.SOCKET)
        last_busy = time.monotonic()
        last_start = -float("inf")
        # Without the socket or the folder, nobody could reach this server or ask it to stop.
        while socket.exists() and self._home.keeper_lock.exists() and not self._home.stop_request.exists():
            now = time.monotonic()
            disk.tend()
            if disk.is_full:
                self._worker.stop()  # even its signs of life would eat into the reserve
                last_start = -float("inf")
            elif self._has_work() and now - last_start > RESTART_SECONDS:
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
        return (
            self._has_work()
            or self._home.rewriting.exists()
            or any(client["name"] == COMMAND_CLIENT for client in self._client.client_list())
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


if __name__ == "__main__":
    logging.basicConfig(format=LOG_FORMAT)
    folder, idle_seconds = sys.argv[1:]
    Keeper(Home(Path(folder)), float(idle_seconds)).run()
