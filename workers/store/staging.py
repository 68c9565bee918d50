"""Adding a job to Redis, whole or not at all."""

import json
import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from redis import RedisError

from fcq.solver.model.errors import argument
from fcq.workers.errors import JobError, ServerError
from fcq.workers.formats import block
from fcq.workers.job import FORMAT, Job, State, check_job_name
from fcq.workers.store import keys, scripts
from fcq.workers.store.hardest import unsettled_among
from fcq.workers.store.keys import JobKeys, hardest_scores, span_member, waiting_lease
from fcq.workers.store.reading import Store

FIRST_CHUNK = 4  # boards; few, since nothing is known yet of what they cost
STAGED_SECONDS = 3600  # what a killed command left behind expires after this long
FLUSH_SECONDS = 10
FLUSH_BYTES = 1 << 18


class StagedJob:
    """A job's keys, written where nobody looks until `publish`. An empty name asks for the next `job-N`."""

    job: Job  # these two, once it is complete
    entry: dict[str, object]

    def __init__(self, store: Store, job_id: str, name: str) -> None:
        store.check_room()
        if name:
            check_job_name(name)
            if store.id_of(name):
                raise _name_in_use(name)
        self._store, self._client, self._id, self._name = store, store.client, job_id, name
        self._keys = JobKeys.of(job_id)
        self._boards: list[bytes] = []
        self._blocks: dict[bytes, int] = {}
        self._unsettled: dict[str, int] = {}
        self._sent: Counter[str] = Counter()  # items, by key
        self._buffered_bytes = self._flushes = 0
        self._flushed = time.monotonic()

    def __enter__(self) -> Self:
        self._discard()
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(RedisError):
            self._discard()

    def add_board(self, stored: bytes) -> None:
        self._boards.append(stored)
        self._buffered(len(stored))

    def add_block(self, data: bytes, awaits_check: bool = False) -> None:
        head = block.head_of(data)
        self._blocks[data] = head.span.start
        if head.is_unsettled or awaits_check:
            self._unsettled[span_member(head.span)] = head.span.start
        self._buffered(len(data))

    def complete(
        self,
        job: Job,
        *,
        state: State = "running",
        unsolved: Iterable[range] = (),
        counters: Mapping[str, int] | None = None,
        hardest: Mapping[int, int] | None = None,
        fields: Mapping[str, float] | None = None,
    ) -> None:
        """Write the rest of the job. The keywords restore one that has been worked on."""
        own, now = self._keys, scripts.now(self._client)
        fixed = {"format": FORMAT, "spec": job.spec(), "state": state, "total": job.total, "revision": 0}
        fixed |= {
            "priority": job.priority,
            "memory": job.settings.limits.max_memory,
            "first_kept": job.first_kept,
        }
        fields = {"submitted": now, "added": now, "cursor": 0, "chunk": FIRST_CHUNK, **(fields or {})}
        leases = dict.fromkeys(map(waiting_lease, unsolved), 0)
        settled, unsettled = self._hardest_scores(job, hardest or {})
        with self._client.pipeline() as at_once:
            at_once.hset(own.job, mapping={**fixed, **fields})
            if counters:
                at_once.hset(own.counts, mapping=counters)
            for key, scores in {
                own.leases: leases,
                own.hardest: settled,
                own.hardest_unsettled: unsettled,
            }.items():
                if scores:
                    at_once.zadd(key, scores)
            self._flush(at_once)
        sent = self._sent
        sizes = [sent[own.boards], len(leases), sent[own.blocks], sent[own.unsettled]]
        sizes += [len(counters or {}), len(settled), len(unsettled)]
        self.job = job
        self.entry = {"id": self._id, "name": self._name, "added": repr(fields["added"]), "sizes": sizes}

    def _hardest_scores(self, job: Job, states: Mapping[int, int]) -> tuple[dict[str, int], dict[str, int]]:
        """The scores of the hardest boards: those that are settled, and the others."""
        unsettled: set[int] = set()
        if states and (self._unsettled or self._sent[self._keys.unsettled]):
            with self._client.pipeline() as at_once:
                self._flush(at_once)
            try:
                unsettled = unsettled_among(self._store, job, states)
            except JobError:
                raise _lapsed() from None
        settled = {offset: count for offset, count in states.items() if offset not in unsettled}
        return hardest_scores(settled), hardest_scores({offset: states[offset] for offset in unsettled})

    def _buffered(self, size: int) -> None:
        self._buffered_bytes += size
        if self._buffered_bytes > FLUSH_BYTES or time.monotonic() - self._flushed > FLUSH_SECONDS:
            with self._client.pipeline() as at_once:
                self._flush(at_once)

    def _flush(self, at_once: Any) -> None:
        if self._boards:
            at_once.rpush(self._keys.boards, *self._boards)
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
        own = self._keys
        parts = {own.boards: self._boards, own.blocks: self._blocks, own.unsettled: self._unsettled}
        self._sent.update({key: len(items) for key, items in parts.items()})
        self._boards, self._blocks, self._unsettled = [], {}, {}
        self._buffered_bytes, self._flushed = 0, time.monotonic()

    def _discard(self) -> None:
        if self._client.zscore(keys.JOBS, self._id) is None:
            self._client.unlink(*self._keys)


def publish(store: Store, staged: Sequence[StagedJob]) -> list[Job]:
    """Make all of these complete jobs visible, or none."""
    shared, entries = [keys.JOBS, keys.NAMES, keys.SERIAL, keys.TURNS], [each.entry for each in staged]
    answer, *names = scripts.run(
        store.client, "publish", shared, [keys.JOB, json.dumps(entries, ensure_ascii=False)]
    )
    if answer == b"taken":
        raise _name_in_use(names[0].decode())
    if answer == b"lapsed":
        raise _lapsed()
    return [replace(each.job, name=name.decode()) for each, name in zip(staged, names, strict=True)]


def _name_in_use(name: str) -> JobError:
    way = argument("name", words="the name argument")
    return JobError(f"there is already a job named {name!r}; choose another with " + way)


def _lapsed() -> ServerError:
    return ServerError(
        "Redis lost part of the job while it was being sent, so nothing was queued; "
        "if it is nearly full, raise its maxmemory and set maxmemory-policy to noeviction"
    )
