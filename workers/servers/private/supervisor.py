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
from fcq.workers.servers.local_worker import LocalWorker
from fcq.workers.servers.private import lifecycle
from fcq.workers.servers.private.disk import DiskWatch
from fcq.workers.servers.private.lifecycle import COMMAND_CLIENT
from fcq.workers.store import keys
from fcq.workers.worker.logs import set_up_logging

TICK_SECONDS = 0.1
RESTART_SECONDS = 5
MOST_DEATHS = 2

log = logging.getLogger(__name__)


class Supervisor:
    def __init__(self, home: Home, idle_seconds: float) -> None:
        self._home, self._idle_seconds = home, idle_seconds
        address = lifecycle.address_of(home)
        self._client = address.client()
        self._worker = LocalWorker(address, home)
        self._deaths_in_a_row = 0
        self._lifecycle_lock = FileLock(home.lifecycle_lock)

    def run(self) -> None:
        signal.signal(signal.SIGTERM, lambda number, frame: self._home.stop_request.touch())
        # A timeout means that there is a supervisor already.
        with (
            suppress(Timeout),
            FileLock(self._home.supervisor_lock, timeout=1),
            lifecycle.running_redis(self._home, programs.supported()) as is_up,
        ):
            try:
                if is_up:
                    self._watch(DiskWatch(self._home, self._client))
            except RedisError as error:
                log.error("The private server is gone: %s", error)
            finally:
                self._worker.stop()
        self._lifecycle_lock.release()

    def _watch(self, disk: DiskWatch) -> None:
        disk.check()
        self._home.supervisor_ready.touch()
        home, socket = self._home, self._home.socket(lifecycle.SOCKET)
        last_busy = time.monotonic()
        last_start = -float("inf")
        # Without the socket or the folder, nobody could reach this server or ask it to stop.
        while socket.exists() and home.supervisor_lock.exists() and not home.stop_request.exists():
            now = time.monotonic()
            disk.check()
            if disk.is_full:
                self._worker.stop()  # even its heartbeats would eat into the reserve
                last_start = -float("inf")
            elif self._has_work() and now - last_start > RESTART_SECONDS:
                self._ensure_worker()
                last_start = now
            if self._is_busy():
                last_busy = now
            elif now - last_busy > self._idle_seconds and self._may_retire():
                return
            time.sleep(TICK_SECONDS)

    def _ensure_worker(self) -> None:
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
        """Take the lock, so that no command joins a server that is about to go."""
        try:
            self._lifecycle_lock.acquire(blocking=False)
        except Timeout:
            return False
        if self._is_busy():
            self._lifecycle_lock.release()
        return self._lifecycle_lock.is_locked


if __name__ == "__main__":
    set_up_logging()
    folder, idle_seconds = sys.argv[1:]
    Supervisor(Home(Path(folder)), float(idle_seconds)).run()
