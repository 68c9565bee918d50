"""The queue with no Redis installed: exported files, loaded into fakeredis for the length of one command."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import FrameType

from filelock import FileLock, Timeout

from fcq.solver.errors import InputError
from fcq.workers import archive, importing, stand_in
from fcq.workers.address import Address
from fcq.workers.errors import ServerError
from fcq.workers.home import Home
from fcq.workers.local_worker import LocalWorker
from fcq.workers.server import Notify, Server
from fcq.workers.store import Store

SOCKET = "saved.sock"
POLL_SECONDS = 0.05
SAVE_SECONDS = 30  # the most work that a kill -9 can cost
ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class SavedJobs(Server):
    is_shared = False
    works_unattended = False

    def __init__(self, home: Home, notify: Notify) -> None:
        super().__init__(Address.of_socket(home.socket(SOCKET)), notify)
        self._home = home
        self._worker = LocalWorker(self.address, home)
        self._saved: dict[str, tuple[Path, int]] = {}  # by job id, its file and the revision in it
        self._last_save = time.monotonic()
        self._is_guest = False
        self._door = FileLock(home.visit_lock)  # keeps visits apart from loading and saving

    @contextmanager
    def opened(self) -> Iterator[Store]:
        with self._lock(), self._served() as store:
            yield store

    @contextmanager
    def visited(self) -> Iterator[Store]:
        """Join the command that has the jobs open, if there is one. It saves what the visit changes."""
        lock = FileLock(self._home.saved_lock)
        while True:
            with suppress(Timeout):
                lock.acquire(blocking=False)
                break
            with self._door:
                if self.address.answers():
                    self._is_guest = True
                    with self.address.client() as client:
                        yield Store(client)
                    return
            time.sleep(POLL_SECONDS)
        with ExitStack() as held:
            held.callback(lock.release)
            yield held.enter_context(self._served())

    @contextmanager
    def _served(self) -> Iterator[Store]:
        if self._home.data.exists():
            self._notify("There is no redis-server on PATH, so jobs made with it are out of sight for now.")
        with self._door, stand_in.serving(self._home.socket(SOCKET)):
            self._load()
            try:
                self._door.release()
                with _signals_handled_by(signal.default_int_handler), self.address.client() as client:
                    yield Store(client)
            finally:
                with _signals_handled_by(signal.SIG_IGN):  # a second Ctrl-C must not cost the results
                    self._worker.stop()
                    self._door.acquire()
                    self._save()

    def work_added(self) -> None:
        if not self._is_guest:
            self._save()

    def work_awaited(self) -> None:
        if self._worker.has_died:
            raise ServerError(f"the local workers stopped; {self._home.log} says why")
        self._worker.start()
        if time.monotonic() - self._last_save > SAVE_SECONDS:
            self._save()

    @contextmanager
    def _lock(self) -> Iterator[None]:
        lock = FileLock(self._home.saved_lock)
        try:
            lock.acquire(timeout=1)
        except Timeout:
            self._notify("Waiting for another fcq command: without Redis, they run one at a time.")
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def _load(self) -> None:
        with self.address.client() as client:
            for path in self._home.saved_jobs():
                try:
                    self._saved[importing.restore(Store(client), path).id] = path, 0
                except InputError as error:
                    self._notify(f"Left out a saved job: {error}")

    def _save(self) -> None:
        with self._door, self.address.client() as client:
            store = Store(client)
            ids = store.ids()
            for deleted in self._saved.keys() - ids:
                self._saved.pop(deleted)[0].unlink(missing_ok=True)
            for job in map(store.load, ids):
                path, revision = self._saved.get(job.id, (self._home.saved / f"{job.id}.fcq", None))
                if store.status(job).revision != revision:
                    self._home.saved.mkdir(mode=0o700, exist_ok=True)
                    self._saved[job.id] = path, archive.export(store, job, path).revision
        self._last_save = time.monotonic()


@contextmanager
def _signals_handled_by(handler: Callable[[int, FrameType | None], object] | int) -> Iterator[None]:
    """Leaves alone a signal that is ignored, as under nohup."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    numbers = [each for each in ENDING_SIGNALS if in_main_thread and signal.getsignal(each) != signal.SIG_IGN]
    before = [signal.signal(number, handler) for number in numbers]
    try:
        yield
    finally:
        for number, previous in zip(numbers, before, strict=True):
            signal.signal(number, previous)
