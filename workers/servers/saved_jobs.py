"""The queue with no Redis installed: exported files, loaded into fakeredis for the length of one command.

That command is their owner. Others may join it to look or to steer, and save what they change themselves.
"""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from types import FrameType

from filelock import FileLock
from redis import RedisError

from fcq.solver.model.errors import InputError
from fcq.workers import exporting, importing
from fcq.workers.errors import JobError, ServerError
from fcq.workers.job import Job
from fcq.workers.servers import fake_redis
from fcq.workers.servers.home import Home
from fcq.workers.servers.local_worker import LocalWorker
from fcq.workers.servers.server import Server
from fcq.workers.servers.waiting import Notify, holding, try_lock, wait_for
from fcq.workers.store import address, keys
from fcq.workers.store.address import Address
from fcq.workers.store.reading import Store

SOCKET = "saved.sock"
SAVE_SECONDS = 30  # the most work that a kill -9 can cost
ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
OTHER_COMMAND = "another fcq command, which may be suspended: without Redis, they run one at a time"
STARVED = "fcq ran out of memory or threads for the saved jobs; raise its limits, or install redis-server"


class SavedJobs(Server):
    is_shared = False
    works_unattended = False

    def __init__(self, home: Home, notify: Notify) -> None:
        super().__init__(Address.of_socket(home.socket(SOCKET)), notify)
        self._home = home
        self._worker = LocalWorker(self.address, home)
        self._is_starved = threading.Event()
        self._owner_lock = FileLock(home.saved_owner_lock)
        self._files_lock = FileLock(home.saved_files_lock)  # keeps loading, saving and joining apart

    @contextmanager
    def opened(self) -> Iterator[Store]:
        with holding(self._owner_lock, OTHER_COMMAND, self._notify), self._owned() as store:
            yield store

    @contextmanager
    def opened_briefly(self) -> Iterator[Store]:
        """Join the owner, if there is one."""
        with ExitStack() as held:
            wait_for(
                lambda: try_lock(self._owner_lock, held) or self._join(held), OTHER_COMMAND, self._notify
            )
            if self._owner_lock.is_locked:
                yield held.enter_context(self._owned())
            else:
                yield Store(held.enter_context(self.address.client()))

    def hazards(self, store: Store) -> list[str]:
        return []

    def persist(self, store: Store) -> None:
        """Make the files agree with the jobs."""
        with self._files():
            ids = store.ids()
            saved = {job_id.decode(): note for job_id, note in store.client.hgetall(keys.SAVED).items()}
            for job_id in dict.fromkeys([*saved, *ids]):
                revision, name = saved.get(job_id, f"-1 {job_id}.fcq".encode()).split(b" ", 1)
                path = self._home.saved / os.fsdecode(name)
                if job_id not in ids:
                    path.unlink(missing_ok=True)
                    store.client.hdel(keys.SAVED, job_id)
                elif store.status(job := store.load(job_id)).revision != int(revision):
                    self._home.saved.mkdir(mode=0o700, exist_ok=True)
                    saved_now = exporting.export(store, job, path, force=True)
                    _note_saved(store, job_id, saved_now.revision, path.name)

    def size_of(self, store: Store, job: Job) -> int | None:
        """That of its file, as it was last saved."""
        with suppress(OSError):
            if note := store.client.hget(keys.SAVED, job.id):
                return (self._home.saved / os.fsdecode(note.split(b" ", 1)[1])).stat().st_size
        return None

    def work_awaited(self) -> None:
        if self._is_starved.is_set():
            raise ServerError(STARVED)
        if self._worker.has_died:
            raise ServerError(f"the local workers stopped; {self._home.log} says why")
        self._worker.start()

    def job_deleted(self, store: Store) -> None:
        """Its file has gone already."""

    def _explain(self, error: RedisError) -> str:
        if self._is_starved.is_set():
            return STARVED
        if address.cause_of(error) == "absent":
            return "the fcq command that had the saved jobs open does not answer; run this one again"
        return f"cannot use the saved jobs: {error}"

    def _files(self) -> AbstractContextManager[None]:
        return holding(self._files_lock, OTHER_COMMAND, self._notify)

    def _join(self, held: ExitStack) -> bool:
        with ExitStack() as attempt:
            if not (try_lock(self._files_lock, attempt) and self.address.answers()):
                return False
            held.enter_context(attempt.pop_all())
            return True

    @contextmanager
    def _owned(self) -> Iterator[Store]:
        if self._home.data.exists():
            self._notify("There is no usable redis-server on PATH, so jobs made with one are out of sight.")
        with ExitStack() as files, ExitStack() as served:
            files.enter_context(self._files())
            served.enter_context(fake_redis.serving(self._home.socket(SOCKET), self._is_starved))
            store = Store(served.enter_context(self.address.client()))
            self._load(store)
            files.close()
            try:
                with _signals_handled_by(signal.default_int_handler), self._saving_now_and_then():
                    yield store
            finally:
                with _signals_handled_by(signal.SIG_IGN):  # a second Ctrl-C must not cost the results
                    self._worker.stop()
                    files.enter_context(self._files())  # until the server has gone, so that nobody joins it
                    self.persist(store)

    def _load(self, store: Store) -> None:
        for path in self._home.saved_jobs():
            try:
                _note_saved(store, importing.restore(store, path).id, 0, path.name)
            except InputError as error:
                self._notify(f"Left out a saved job: {error}")

    @contextmanager
    def _saving_now_and_then(self) -> Iterator[None]:
        """In a thread, since the command itself may be stuck writing to a pipe that nobody reads."""
        is_over = threading.Event()

        def save() -> None:
            with self.address.client() as client:
                while not is_over.wait(SAVE_SECONDS):
                    try:
                        self.persist(Store(client))
                    except (OSError, RedisError, JobError) as error:
                        self._notify(f"Could not save the results so far, and will try again: {error}")

        fake_redis.start_thread(save, self._is_starved)
        try:
            yield
        finally:
            is_over.set()


def _note_saved(store: Store, job_id: str, revision: int, name: str) -> None:
    store.client.hset(keys.SAVED, job_id, b"%d %s" % (revision, os.fsencode(name)))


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
