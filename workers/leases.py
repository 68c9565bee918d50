"""Claiming a chunk of a job, keeping it, and committing what came of it."""

import heapq
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from redis import Redis

from fcq.solver.outcome import Outcome
from fcq.solver.summary import Summary
from fcq.workers import block, keys, scripts
from fcq.workers.errors import FormatError, JobError
from fcq.workers.job import FORMAT, HARDEST_KEPT, Job
from fcq.workers.keys import JobKeys
from fcq.workers.store import Store

LEASE_SECONDS = 15.0
FIRST_CHUNK = 4  # small, since nothing is known yet of what these boards cost


@dataclass(frozen=True)
class Chunk:
    """Consecutive boards of a job, leased to one worker. `losses` counts leases on them that ran out."""

    job: Job
    span: range
    losses: int
    lease: bytes


def waiting_lease(span: range, losses: int = 0) -> str:
    return f"{span.start} {span.stop} {losses} 0 -"


def hardest_member(offset: int) -> str:
    """Padded, so that Redis breaks a tie as `commit` does and the list is the same however a job was cut."""
    return f"{offset:016}"


class Leases:
    """One worker's dealings with the jobs."""

    def __init__(self, client: Redis, worker: str, seconds: float = LEASE_SECONDS) -> None:
        self.store = Store(client)
        self.seconds = seconds
        self._client, self._worker = client, worker
        self._unreadable: set[str] = set()

    def claim(self) -> Chunk | None:
        """The next chunk, if any. Raises FormatError, once, for a job that this release must leave alone."""
        arguments: list[str | float] = [keys.JOB, FORMAT, self._worker, self.seconds, *self._unreadable]
        claimed = scripts.run(self._client, "claim", [keys.TURNS], arguments)
        if not claimed:
            return None
        job_id, leases = claimed[0].decode(), claimed[1:]
        try:
            job = self.store.load(job_id)
        except (FormatError, JobError):
            self._unreadable.add(job_id)
            for lease in leases:
                span, losses = _read(lease)
                self._end(job_id, lease, [waiting_lease(span, losses)])
            raise
        return Chunk(job, *_read(leases[0]), leases[0])

    def renew(self, chunk: Chunk) -> bool:
        """Whether the chunk is still ours and still wanted."""
        return bool(scripts.run(self._client, "renew", JobKeys.of(chunk.job.id), [chunk.lease, self.seconds]))

    def commit(self, chunk: Chunk, outcomes: Sequence[Outcome], next_size: int | None = None) -> bool:
        """Store the outcomes of the front of a chunk, unless the lease was lost.

        The rest goes back in halves, so that a chunk which proves slow spreads over the workers.
        """
        job, start = chunk.job, chunk.span.start
        summary = Summary()
        summary.add(outcomes)
        hardest = heapq.nlargest(
            HARDEST_KEPT, zip([outcome.states or 0 for outcome in outcomes], count(start))
        )
        change = {
            "counts": {name: str(amount) for name, amount in summary.to_counters().items()},
            "hardest": {hardest_member(offset): str(states) for states, offset in hardest if states},
            **({"chunk": str(next_size)} if next_size else {}),
        }
        packed = block.pack(start, outcomes, job.costly_states if job.keep == "verdicts" else None)
        rest = map(waiting_lease, _cut(chunk.span[len(outcomes) :], 2))
        return self._end(job.id, chunk.lease, rest, change, [start, packed])

    def hand_back(self, chunk: Chunk) -> bool:
        return self._end(chunk.job.id, chunk.lease, [waiting_lease(chunk.span, chunk.losses)])

    def split(self, chunk: Chunk, parts: int) -> bool:
        """Hand a chunk back in parts, each with a clean record."""
        return self._end(chunk.job.id, chunk.lease, map(waiting_lease, _cut(chunk.span, parts)))

    def _end(
        self,
        job_id: str,
        lease: bytes,
        waiting: Iterable[str],
        change: Mapping[str, object] | None = None,
        blocks: Sequence[int | bytes] = (),
    ) -> bool:
        whole = json.dumps({"waiting": list(waiting), "counts": {}, "hardest": {}, **(change or {})})
        own = [*JobKeys.of(job_id), keys.TURNS]
        return bool(scripts.run(self._client, "commit", own, [job_id, lease, HARDEST_KEPT, whole, *blocks]))


def _read(lease: bytes) -> tuple[range, int]:
    start, stop, losses = map(int, lease.split()[:3])
    return range(start, stop), losses


def _cut(span: range, parts: int) -> list[range]:
    size = -(-len(span) // parts) or 1
    return [span[at : at + size] for at in range(0, len(span), size)]
