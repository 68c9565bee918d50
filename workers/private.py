"""The private server: a real Redis in FCQ_HOME, started by whichever command first needs it."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from fcq.solver.errors import InputError
from fcq.workers import importing
from fcq.workers.address import Address
from fcq.workers.errors import ServerError
from fcq.workers.home import Home
from fcq.workers.server import Notify, Server
from fcq.workers.store import Store

PROGRAMS = ("redis-server", "valkey-server")
SOCKET = "redis.sock"
COMMAND_CLIENT = "fcq-command"  # a connection of this name keeps the server from going idle
IDLE_SECONDS = 60.0
POLL_SECONDS = 0.02


def find_program() -> str | None:
    return next(filter(None, map(shutil.which, PROGRAMS)), None)


def is_running(home: Home) -> bool:
    if not home.keeper_lock.parent.exists():
        return False
    try:
        with FileLock(home.keeper_lock, blocking=False):
            return False
    except Timeout:
        return True


def stop(home: Home) -> bool:
    """Stop the private server and its workers, and wait for them. Returns whether they were running."""
    if not home.run.exists():
        return False
    with FileLock(home.gate):
        if is_running(home):
            home.stop_request.touch()
            with FileLock(home.keeper_lock):
                return True
        address = Address.of_socket(home.socket(SOCKET))
        if not address.answers():
            return False
        with address.explaining(), address.client() as client:  # its keeper was killed
            client.shutdown()
        return True


class PrivateServer(Server):
    is_shared = False

    def __init__(self, home: Home, notify: Notify, idle_seconds: float = IDLE_SECONDS) -> None:
        super().__init__(Address.of_socket(home.socket(SOCKET)), notify)
        self._home, self._idle_seconds = home, idle_seconds

    @contextmanager
    def opened(self) -> Iterator[Store]:
        with self.address.client() as client:
            store = Store(client)
            with FileLock(self._home.gate):
                self._start()
                client.client_setname(COMMAND_CLIENT)
                self._take_in_saved_jobs(store)
            yield store

    def work_added(self) -> None:
        self._home.work_request.touch()

    def work_awaited(self) -> None:
        if self._home.worker_failing.exists():
            raise ServerError(f"the local workers keep stopping; {self._home.log} says why")
        self._home.work_request.touch()

    def _start(self) -> None:
        home = self._home
        while is_running(home):  # it may be loading its data, or on its way out
            if not home.stop_request.exists() and self.address.answers():
                return
            time.sleep(POLL_SECONDS)
        program = find_program()
        if program is None:
            raise ServerError("the private server has stopped, and there is no redis-server on PATH")
        for request in (home.stop_request, home.work_request, home.keeper_ready, home.worker_failing):
            request.unlink(missing_ok=True)
        with home.log.open("ab") as log:
            keeper = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-m",
                    "fcq.workers.keeper",
                    home.folder,
                    program,
                    str(self._idle_seconds),
                ],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        while not home.keeper_ready.exists():
            if keeper.poll() is not None:
                raise ServerError(f"{program} did not start; {home.log} says why")
            time.sleep(POLL_SECONDS)

    def _take_in_saved_jobs(self, store: Store) -> None:
        """Jobs from before Redis was installed. Their files stay, under another name, as a backup."""
        if not self._home.saved_jobs():
            return
        try:
            with FileLock(self._home.saved_lock, blocking=False):
                for path in self._home.saved_jobs():
                    try:
                        self._notify(f"Moved the saved job {importing.restore(store, path).name} into Redis.")
                        path.rename(path.with_suffix(".imported"))
                    except InputError as error:
                        self._notify(f"Left out a saved job: {error}")
        except Timeout:
            self._notify("Another fcq command is using the saved jobs, so they are not in Redis yet.")
