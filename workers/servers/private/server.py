"""The private server: a real Redis in FCQ_HOME, started by whichever command first needs it."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import redis
from filelock import FileLock

from fcq.solver.model.errors import InputError
from fcq.workers import importing
from fcq.workers.errors import ServerError
from fcq.workers.servers import programs
from fcq.workers.servers.home import Home
from fcq.workers.servers.private import aof, disk, lifecycle
from fcq.workers.servers.server import WRITE_SECONDS, Server
from fcq.workers.servers.waiting import QUIET_SECONDS, Notify, try_lock, wait_for
from fcq.workers.store import address
from fcq.workers.store.reading import Store

SUPERVISOR = "fcq.workers.servers.private.supervisor"
IDLE_SECONDS = 60.0
REWRITE_WAIT_SECONDS = 600
MOST_RESTARTS = 5  # in one command
STOPPED = "the private server was stopped; jobs are kept, and `fcq results JOB` goes on with one"


class PrivateServer(Server):
    is_shared = False

    def __init__(self, home: Home, notify: Notify, idle_seconds: float = IDLE_SECONDS) -> None:
        super().__init__(lifecycle.address_of(home), notify)
        self._home, self._idle_seconds = home, idle_seconds
        self._restarts = 0

    @contextmanager
    def opened(self) -> Iterator[Store]:
        with self.address.client(name=lifecycle.COMMAND_CLIENT) as client:
            store = Store(client, self._read, partial(self._write, client))
            with lifecycle.locked(self._home, self._notify):
                self._start()
                self._let_the_reserve_help(client)
                self._take_in_saved_jobs(store)
            yield store

    def work_added(self) -> None:
        self._home.work_request.touch()

    def work_awaited(self) -> None:
        if not lifecycle.is_running(self._home):
            self._restart()
        if self._home.worker_failing.exists():
            raise ServerError(f"the local workers keep stopping; {self._home.log} says why")
        self._home.work_request.touch()

    def job_deleted(self, store: Store) -> None:
        """The supervisor rewrites the data. Only on a full disk is that worth waiting long for."""
        home, was_full = self._home, self.trouble(store) is not None
        home.rewrite_request.touch()

        def is_rewritten() -> bool:
            is_pending = home.rewrite_request.exists() or home.rewriting.exists()
            return not (is_pending and lifecycle.is_running(home))

        wait_for(
            is_rewritten,
            "the private server to give the disk space back",
            self._notify,
            REWRITE_WAIT_SECONDS if was_full else QUIET_SECONDS,
        )
        if was_full and (trouble := self.trouble(store)):
            self._notify(f"Even so, {trouble}.")

    def _explain(self, error: redis.RedisError) -> str:
        cause = address.cause_of(error)
        if cause in ("memory", "disk"):  # it has no limit on memory until its disk is full
            return self._disk_is_full()
        if cause == "absent" and self._home.stop_request.exists():
            return STOPPED
        if cause == "absent":
            return f"the private server went away; run the command again, or see {self._home.log}"
        return super()._explain(error)

    def _disk_is_full(self) -> str:
        return f"the disk that holds {self._home.folder} is full; free some space, or `fcq delete` a job"

    def _read(self, call: Callable[[], Any]) -> Any:
        while True:
            try:
                return call()
            except redis.ConnectionError:
                self._restart()

    def _write(self, client: redis.Redis, call: Callable[[], Any]) -> Any:
        """The disk may refuse its first write only now: Redis 6 writes a script down as it loads it."""
        try:
            return call()
        except redis.ResponseError as error:
            if address.cause_of(error) != "disk":
                raise
        self._let_the_reserve_help(client)
        return call()

    def _restart(self) -> None:
        """Bring back whatever was killed under this command, but not what was stopped."""
        with lifecycle.locked(self._home, self._notify):
            if self._home.stop_request.exists():
                raise ServerError(STOPPED)
            self._restarts += 1
            if self._restarts > MOST_RESTARTS:
                raise ServerError(f"the private server keeps stopping; {self._home.log} may say why")
            self._start()

    def _start(self) -> None:
        home = self._home
        self._wait_for_supervisor(lambda: not lifecycle.is_running(home) or self._is_ready())
        if lifecycle.is_running(home):
            return
        if not (usable := programs.supported()):
            raise ServerError("the private server has stopped, and there is no redis-server on PATH")
        for request in (home.stop_request, home.work_request, home.supervisor_ready, home.worker_failing):
            request.unlink(missing_ok=True)
        command = [sys.executable, "-P", "-m", SUPERVISOR, str(home.folder), str(self._idle_seconds)]
        with home.log.open("ab") as log:
            supervisor = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
            )
        self._wait_for_supervisor(lambda: home.supervisor_ready.exists() or supervisor.poll() is not None)
        if not home.supervisor_ready.exists():
            is_full = disk.free_bytes(home.folder) < disk.LEAST_FREE_BYTES
            why = self._disk_is_full() if is_full else aof.why_unloadable(home, usable)
            raise ServerError(f"the private server did not start: {why}")

    def _is_ready(self) -> bool:
        return (
            self._home.supervisor_ready.exists()
            and not self._home.stop_request.exists()
            and self.address.answers()
        )

    def _wait_for_supervisor(self, condition: Callable[[], bool]) -> None:
        what = "the private server to load its data and answer"
        while not wait_for(condition, what, self._notify, lifecycle.SUPERVISOR_SECONDS):
            if not self.address.is_loading():
                hint = lifecycle.suspension_hint(self._home)
                raise ServerError(f"the private server does not answer; {hint}")

    def _let_the_reserve_help(self, client: redis.Redis) -> None:
        """After a failed write Redis refuses even a delete, until the supervisor has made room for it."""

        def is_settled() -> bool:
            is_writing = client.info("persistence")["aof_last_write_status"] == "ok"
            return is_writing or not (self._home.reserve.exists() and self._home.reserve.stat().st_size)

        wait_for(is_settled, "room on a full disk", self._notify, WRITE_SECONDS)

    def _take_in_saved_jobs(self, store: Store) -> None:
        """Jobs from before Redis was installed. Their files stay, under another name, as a backup."""
        if not self._home.saved_jobs() or self.trouble(store):
            return
        with ExitStack() as held:
            if not try_lock(FileLock(self._home.saved_owner_lock), held):
                self._notify("Another fcq command is using the saved jobs, so they are not in Redis yet.")
                return
            for path in self._home.saved_jobs():
                try:
                    job = importing.restore(store, path)
                except InputError as error:
                    self._notify(f"Left out a saved job: {error}")
                    continue
                self.persist(store)
                path.rename(path.with_suffix(".imported"))
                self._notify(f"Moved the saved job {job.name} into Redis.")
