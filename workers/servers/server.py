"""What a queue needs of the Redis behind it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

from redis import Redis, RedisError, ResponseError
from redis.backoff import ConstantBackoff
from redis.retry import Retry

from fcq.workers.errors import ServerError
from fcq.workers.job import Job
from fcq.workers.servers.programs import SUPPORTED, Release
from fcq.workers.servers.waiting import Notify, wait_for
from fcq.workers.store import address
from fcq.workers.store.address import Address
from fcq.workers.store.reading import Store

OUTAGE_TRIES = 300  # a second apart
WRITE_SECONDS = 6  # Redis puts a write off for two seconds at most, and repeats a failed one each second


class Server:
    """A server that somebody else runs, along with its workers. The local kinds override what they must."""

    is_shared = True
    works_unattended = True  # whether jobs go on after the command that queued them has ended

    def __init__(self, address: Address, notify: Notify) -> None:
        self.address, self._notify = address, notify
        self._is_awaited = False

    @contextmanager
    def opened(self) -> Iterator[Store]:
        self.address.check()
        with self.address.client() as client:
            if (release := _release_of(client)) and not release.is_supported:
                raise ServerError(f"the server at {self.address} is {release}, and fcq needs {SUPPORTED}")
            yield Store(client, self._read)

    def opened_briefly(self) -> AbstractContextManager[Store]:
        """`opened`, for a moment's look or steering."""
        return self.opened()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn redis-py's errors into ServerError."""
        try:
            yield
        except RedisError as error:
            raise ServerError(self._explain(error)) from None

    def trouble(self, store: Store) -> str | None:
        """Why Redis takes no writes, if it takes none."""
        try:
            store.check_room()
        except RedisError as error:
            store.client.connection_pool.disconnect()  # the address may lead to another server by now
            return self._explain(error)
        return None

    def hazards(self, store: Store) -> list[str]:
        """Settings that can lose results, as far as this user may ask."""
        found = []
        policy = _info(store.client, "memory").get("maxmemory_policy", "noeviction")
        if policy != "noeviction":
            found.append(
                f"maxmemory-policy is {policy}, so a full Redis throws data away; set it to noeviction"
            )
        if not _info(store.client, "persistence").get("aof_enabled", True):
            found.append(
                "Redis has no append-only file, so a crash loses all since its last snapshot, "
                "or every job if it takes none; set appendonly yes"
            )
        return found

    def persist(self, store: Store) -> None:
        """Return once a change would survive any kill. Redis replies before it knows that."""
        first = _info(store.client, "persistence")
        if not first:
            store.client.ping()  # refused if the write failed
        if not first.get("aof_buffer_length"):
            return

        def is_written() -> bool:
            now = _info(store.client, "persistence")
            grown = now["aof_current_size"] - first["aof_current_size"]
            return bool(grown >= first["aof_buffer_length"] or not now["aof_buffer_length"])

        if not wait_for(is_written, "Redis to write the change to its disk", self._notify, WRITE_SECONDS):
            raise ServerError(f"{self._disk_is_full()}. Until then, a crash would undo this change")

    def size_of(self, store: Store, job: Job) -> int | None:
        """The bytes that the job takes where it is kept."""
        return store.size(job)

    def work_added(self) -> None:
        """Called after a submit, an import, a resume or a retry."""

    def work_awaited(self) -> None:
        """Called again and again while somebody waits for a job."""
        self._is_awaited = True

    def job_deleted(self, store: Store) -> None:
        """Give the job's disk space back, if this user may ask for that."""
        if _info(store.client, "persistence").get("aof_enabled"):
            with suppress(ResponseError):
                store.client.bgrewriteaof()

    def _explain(self, error: RedisError) -> str:
        return address.explain(error, self.address)

    def _disk_is_full(self) -> str:
        return address.disk_is_full(self.address)

    def _read(self, call: Callable[[], Any]) -> Any:
        """Whoever has been waiting for a job would rather sit out a restart of Redis than begin again."""
        failures = 0

        def tell(error: Exception) -> None:
            nonlocal failures
            failures += 1
            if failures == 1 and self._is_awaited:
                self._notify(f"Lost Redis at {self.address}; trying again for some minutes.")

        return Retry(ConstantBackoff(1), OUTAGE_TRIES if self._is_awaited else 0).call_with_retry(call, tell)


def _info(client: Redis, section: str) -> dict[str, Any]:
    """Empty if this user may not ask."""
    try:
        return client.info(section)
    except ResponseError:
        return {}


def _release_of(client: Any) -> Release | None:
    """HELLO is open to every user, but came only with Redis 6."""
    try:
        reply = client.execute_command("HELLO", 2)
    except ResponseError:
        version = _info(client, "server").get("redis_version")
        return Release.of("Redis", str(version)) if version else None
    fields = dict(zip(reply[::2], reply[1::2], strict=True))
    return Release.of(fields[b"server"].decode(), fields[b"version"].decode())
