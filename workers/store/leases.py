"""Claiming a chunk of a job, keeping it, and committing what came of it."""

import json
import math
import time
from collections.abc import Callable, Mapping
from typing import Any

from redis import Redis

from fcq.solver.model.outcome import Verdict
from fcq.workers.errors import FormatError, JobError
from fcq.workers.formats import block
from fcq.workers.formats.block import SETTLED, Block
from fcq.workers.job import FORMAT, HARDEST_STORED, Job, LongSearch
from fcq.workers.store import heartbeats, keys, scripts, steering
from fcq.workers.store.chunk import Change, Chunk
from fcq.workers.store.keys import JobKeys, hardest_scores, read_lease, span_member, waiting_lease
from fcq.workers.store.reading import Store

LEASE_SECONDS = 15.0
ROOM_SECONDS = 1.0  # between looks at the memory of the other workers


class Leases:
    """One worker's dealings with the jobs. `on_unreadable` hears once of each that it must leave alone."""

    def __init__(
        self,
        client: Redis,
        worker: str,
        seconds: float = LEASE_SECONDS,
        on_unreadable: Callable[[FormatError], object] = lambda error: None,
        room: int | None = None,
    ) -> None:
        """With `room` for searches, the worker leaves a job that needs more to any other that has it."""
        self.store = Store(client)
        self.seconds = seconds
        self._client, self._worker, self._on_unreadable = client, worker, on_unreadable
        self._passed_over: set[str] = set()
        self._room, self._most_room, self._most_room_until = room, 0, -math.inf

    def has_offer(self) -> bool:
        """Whether a claim would find a chunk."""
        while found := self._claim(""):
            if self._load(found[0].decode()):
                return True
        return False

    def has_jobs(self) -> bool:
        """Whether a job that this worker can do is still running, here or elsewhere."""
        return not self._passed_over.issuperset(self.store.ids(keys.TURNS))

    def claim(self, is_interlude: bool = False) -> Chunk | None:
        """In an interlude of a long search, only from a small job that nobody is serving."""
        while found := self._claim(self._worker, is_interlude):
            job_id, job = found[0].decode(), self._load(found[0].decode())
            if len(found) == 1:
                if job:
                    steering.upgrade(self.store, job)
                continue
            lease, (span, expiries, _) = found[1], read_lease(found[1])
            try:
                if job:
                    earlier = Block.unpack(found[2]) if found[2:] else None
                    return Chunk(job, span, expiries, lease, earlier, self._rare(job, span))
            except FormatError as error:
                self._pass_over(job_id, error)
            self._commit(job_id, lease, Change([span], expiries))
        return None

    def renew(self, chunk: Chunk, search: LongSearch | None = None) -> bool:
        """Whether the chunk is still ours and still wanted."""
        own = JobKeys.of(chunk.job.id)
        arguments: list[bytes | str | float] = [
            chunk.job.id,
            chunk.lease,
            self.seconds,
            search.to_text() if search else "",
        ]
        return bool(
            scripts.run(self._client, "renew", [own.job, own.leases, keys.LAST_HEARD, keys.TURNS], arguments)
        )

    def commit(self, chunk: Chunk, change: Change) -> bool:
        """End the lease. Returns False, and changes nothing, if it was lost."""
        return self._commit(chunk.job.id, chunk.lease, change)

    def disconnect(self) -> None:
        """The next call connects again."""
        self._client.connection_pool.disconnect()

    def _claim(self, worker: str, is_interlude: bool = False) -> Any:
        if self._room and time.monotonic() > self._most_room_until:
            self._most_room = heartbeats.most_room(self._client)
            self._most_room_until = time.monotonic() + ROOM_SECONDS
        arguments: list[str | float] = [keys.JOB, FORMAT, worker, self.seconds]
        arguments += [self._room or 0, self._most_room, int(is_interlude), *self._passed_over]
        return scripts.run(self._client, "claim", [keys.TURNS, keys.LAST_HEARD], arguments)

    def _rare(self, job: Job, span: range) -> tuple[Verdict, ...]:
        if not job.first_kept:
            return ()
        ends = self.store.client.hmget(JobKeys.of(job.id).job, [f"enough_{verdict}" for verdict in SETTLED])
        return tuple(
            verdict for verdict, end in zip(SETTLED, ends, strict=True) if not end or span.start < int(end)
        )

    def _load(self, job_id: str) -> Job | None:
        try:
            return self.store.load(job_id)
        except FormatError as error:
            self._pass_over(job_id, error)
        except JobError:  # deleted this instant
            self._passed_over.add(job_id)
        return None

    def _pass_over(self, job_id: str, error: FormatError) -> None:
        self._passed_over.add(job_id)
        self._on_unreadable(error)

    def _commit(self, job_id: str, lease: bytes, change: Change) -> bool:
        fields = {
            "waiting": [waiting_lease(span, change.expiries) for span in change.waiting],
            "counts": _as_text({name: amount for name, amount in change.counts.items() if amount}),
            "tallies": _as_text(change.tallies),
            "hardest": _as_text(hardest_scores(change.hardest)),
            "hardest_unsettled": _as_text(hardest_scores(change.hardest_unsettled)),
            **({"chunk": str(change.next_size)} if change.next_size else {}),
            **({"kept": change.kept.decode(), "seconds": self.seconds} if change.kept else {}),
            "is_large": change.is_large,
        }
        arguments: list[bytes | str | float] = [job_id, lease, HARDEST_STORED, json.dumps(fields)]
        for data in map(Block.pack, change.blocks):
            head = block.head_of(data)
            arguments += head.span.start, data, span_member(head.span) if head.is_unsettled else ""
        return bool(scripts.run(self._client, "commit", [*JobKeys.of(job_id), keys.TURNS], arguments))


def _as_text(numbers: Mapping[str, int]) -> dict[str, str]:
    return {name: str(number) for name, number in numbers.items()}
