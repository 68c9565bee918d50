"""Adding a job to Redis, whole or not at all."""

import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from redis import RedisError

from fcq.workers import block, keys, roster, scripts
from fcq.workers.errors import JobError, ServerError
from fcq.workers.job import FIRST_CHUNK, FORMAT, Job, State, check_name
from fcq.workers.keys import JobKeys, hardest_member, span_member, waiting_lease
from fcq.workers.store import Store

STAGED_SECONDS = 3600  # what a killed command left behind expires after this long
FLUSH_SECONDS = 10
FLUSH_BYTES = 1 << 18


class Draft:
    """A job's keys, written where nobody looks until `publish`. An empty name asks for the next `job-N`."""

    def __init__(self, store: Store, job_id: str, name: str) -> None:
        store.check_room()
        if name:
            check_name(name)
            if store.id_of(name):
                raise _name_in_use(name)
        self._client, self._id, self._name = store.client, job_id, name
        self._keys = JobKeys.of(job_id)
        self._entries: list[bytes] = []
        self._blocks: dict[bytes, int] = {}
        self._unsettled: dict[str, int] = {}
        self._held = self._flushes = 0
        self._flushed = time.monotonic()

    def __enter__(self) -> Self:
        self._discard()
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(RedisError):
            self._discard()

    def add_entry(self, entry: bytes) -> None:
        self._entries.append(entry)
        self._hold(len(entry))

    def add_block(self, data: bytes) -> None:
        head = block.head_of(data)
        self._blocks[data] = head.span.start
        if head.is_unsettled:
            self._unsettled[span_member(head.span)] = head.span.start
        self._hold(len(data))

    def publish(
        self,
        job: Job,
        *,
        state: State = "running",
        unsolved: Iterable[range] = (),
        counters: Mapping[str, int] | None = None,
        hardest: Mapping[int, int] | None = None,
        fields: Mapping[str, float] | None = None,
    ) -> Job:
        """Make the job visible. The keywords restore one that has been worked on."""
        own, now = self._keys, roster.now(self._client)
        fixed = {"format": FORMAT, "spec": job.spec(), "state": state, "total": job.total, "revision": 0}
        fields = {"submitted": now, "added": now, "cursor": 0, "chunk": FIRST_CHUNK, **(fields or {})}
        with self._client.pipeline() as at_once:
            at_once.hset(own.job, mapping={**fixed, **fields})
            if counters:
                at_once.hset(own.counts, mapping=counters)
            if hardest:
                at_once.zadd(own.hardest, {hardest_member(at): -states for at, states in hardest.items()})
            for span in unsolved:
                at_once.zadd(own.leases, {waiting_lease(span): 0})
            self._flush(at_once)
        shared = [keys.JOBS, keys.NAMES, keys.SERIAL, keys.TURNS]
        answer, *name = scripts.run(
            self._client, "publish", [*own, *shared], [self._id, self._name, fields["added"]]
        )
        if answer == b"taken":
            raise _name_in_use(self._name)
        if answer == b"lapsed":
            raise _lapsed()
        return replace(job, name=name[0].decode())

    def _hold(self, size: int) -> None:
        self._held += size
        if self._held > FLUSH_BYTES or time.monotonic() - self._flushed > FLUSH_SECONDS:
            with self._client.pipeline() as at_once:
                self._flush(at_once)

    def _flush(self, at_once: Any) -> None:
        if self._entries:
            at_once.rpush(self._keys.boards, *self._entries)
        if self._blocks:
            at_once.zadd(self._keys.blocks, self._blocks)
        if self._unsettled:
            at_once.zadd(self._keys.unsettled, self._unsettled)
        at_once.hincrby(self._keys.job, "flushes")
        for key in self._keys:
            at_once.expire(key, STAGED_SECONDS)
        self._flushes += 1
        if at_once.execute()[-len(self._keys) - 1] != self._flushes:  # earlier parts have expired
            raise _lapsed()
        self._entries, self._blocks, self._unsettled = [], {}, {}
        self._held, self._flushed = 0, time.monotonic()

    def _discard(self) -> None:
        if self._client.zscore(keys.JOBS, self._id) is None:
            self._client.unlink(*self._keys)


def _name_in_use(name: str) -> JobError:
    return JobError(f"there is already a job named {name!r}; choose another with --name")


def _lapsed() -> ServerError:
    return ServerError("Redis lost part of the job while it was being sent; nothing was queued")
