"""Reading jobs and their results from Redis."""

import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from redis import Redis, RedisError, ResponseError

from fcq.solver.results.summary import Summary
from fcq.workers import migrations
from fcq.workers.errors import JobError
from fcq.workers.formats import block
from fcq.workers.job import HARDEST_STORED, Job, JobStatus, LongSearch, Work, check_format
from fcq.workers.store import heartbeats, keys, scripts
from fcq.workers.store.keys import JobKeys, read_lease

BLOCKS_A_READ = 8
BOARDS_A_READ = 1000
SNAPSHOT_SECONDS = 3600
LONG_SPEC, JOBS_KEPT = 2000, 32  # a worker loads a job for each chunk
_FIELDS = (
    *("state", "submitted", "finished", "added", "revision", "cursor", "format"),
    *("retries", "worked", "spent", "mark"),
    *("retry_from", "retry_undecided", "retry_failed", "retry_unsolvable"),
)

Repeater = Callable[[Callable[[], Any]], Any]


def _once(call: Callable[[], Any]) -> Any:
    return call()


class Store:
    """`read` makes each call for a status or for results, and may repeat it.

    `write` makes each call that steers a job, and may repeat one that Redis refused.
    """

    def __init__(self, client: Redis, read: Repeater = _once, write: Repeater = _once) -> None:
        self.client: Any = client  # redis-py types each reply as bytes, text or either; ours are all bytes
        self.read, self.write = read, write
        self._loaded: dict[str, tuple[list[bytes | None], Job]] = {}

    def check_room(self) -> None:
        """Raise whatever error Redis has for a write, without writing anything."""
        self.client.set(keys.PROBE, "", xx=True)

    def ids(self, key: str = keys.JOBS) -> list[str]:
        """Every job, oldest first; with `keys.TURNS`, those that are running."""
        return [job_id.decode() for job_id in self.client.zrange(key, 0, -1)]

    def names(self) -> list[str]:
        """Oldest first."""
        named = {job_id.decode(): name.decode() for name, job_id in self.client.hgetall(keys.NAMES).items()}
        return [named[job_id] for job_id in self.ids() if job_id in named]

    def id_of(self, name: str) -> str | None:
        found = self.client.hget(keys.NAMES, name.encode("utf-8", "surrogatepass"))
        return found.decode() if found else None

    def find(self, name: str | None = None) -> Job:
        """The job of that name, or else the latest. Raises JobError or FormatError."""
        if name is not None:
            if job_id := self.id_of(name):
                return self.load(job_id)
            raise JobError(f"there is no job named {name!r}; `fcq status` lists the jobs")
        for latest in self.client.zrange(keys.JOBS, -1, -1):
            return self.load(latest.decode())
        raise JobError("there are no jobs yet; make one with `fcq submit`")

    def load(self, job_id: str) -> Job:
        """A spec may list millions of deals, so it is fetched again only after a retry has changed it."""
        key = JobKeys.of(job_id).job
        stamp = self.client.hmget(key, "format", "name", "retries", "added")
        if job_id in self._loaded and self._loaded[job_id][0] == stamp:
            return self._loaded[job_id][1]
        *stamp, spec = self.client.hmget(key, "format", "name", "retries", "added", "spec")
        if spec is None:
            raise JobError("the job has been deleted")
        found, name = int(stamp[0]), stamp[1].decode()
        check_format(found, f"job {name}")
        job = Job.from_spec(migrations.parse(spec), found, name, job_id)
        if len(spec) > LONG_SPEC:
            self._loaded = dict([*self._loaded.items(), (job_id, (stamp, job))][-JOBS_KEPT:])
        return job

    def status(self, job: Job) -> JobStatus:
        return self._status(job)[0]

    @contextmanager
    def snapshot(self, job: Job) -> Iterator[tuple[JobStatus, Iterator[bytes]]]:
        """A status, and the blocks that it counts."""
        spare = keys.SNAPSHOT + uuid.uuid4().hex
        status, is_copied = self._status(job, [spare])
        key = spare if is_copied else JobKeys.of(job.id).blocks
        retries = None if is_copied else status.retries
        try:
            yield (
                status,
                (data for span, _ in status.spans() for data in self._blocks(job, key, span, retries)),
            )
        finally:
            with suppress(RedisError):
                self.client.unlink(spare)

    def in_hand(self) -> list[Work]:
        jobs = self.read(partial(scripts.run, self.client, "in_hand", [keys.TURNS], [keys.JOB]))
        return [work for name, held in sorted(jobs) for work in _work(name.decode(), held)]

    def size(self, job: Job) -> int | None:
        """The bytes that a job takes in Redis, if Redis will say."""
        try:
            return sum(self.client.memory_usage(key, samples=0) or 0 for key in JobKeys.of(job.id))
        except ResponseError:
            return None

    def stored_boards(self, job: Job, span: range) -> Iterator[bytes]:
        """The stored boards among these offsets."""
        files = job.files_in(span)
        for start in files[::BOARDS_A_READ]:
            last = min(start + BOARDS_A_READ, files.stop) - 1
            yield from self.read(partial(self.client.lrange, JobKeys.of(job.id).boards, start, last))

    def blocks(self, job: Job, span: range, retries: int) -> Iterator[bytes]:
        """The packed blocks that start among these offsets, in order, until the job is retried again."""
        return self._blocks(job, JobKeys.of(job.id).blocks, span, retries)

    def block_at(self, job: Job, offset: int) -> bytes:
        """The packed block that holds a board which has a record."""
        key = JobKeys.of(job.id).blocks
        for data in self.read(partial(self.client.zrevrangebyscore, key, offset, 0, start=0, num=1)):
            if offset in block.head_of(data).span:
                return bytes(data)
        raise JobError(f"job {job.name} has been deleted")

    def _blocks(self, job: Job, key: str, span: range, retries: int | None) -> Iterator[bytes]:
        def fetch() -> Any:
            with self.client.pipeline(transaction=False) as together:
                together.zrangebyscore(key, start, span.stop - 1, 0, BLOCKS_A_READ)
                return together.hget(JobKeys.of(job.id).job, "retries").execute()

        start = span.start
        while start < span.stop:
            found, retries_now = self.read(fetch)
            if not found:
                return
            if retries is not None and retries != int(retries_now or 0):
                raise retried_meanwhile(job)
            yield from found
            start = block.head_of(found[-1]).span.stop

    def _status(self, job: Job, spare: Sequence[str] = ()) -> tuple[JobStatus, bool]:
        own = [*JobKeys.of(job.id), keys.WORKERS, *spare]
        arguments = (SNAPSHOT_SECONDS, heartbeats.SILENT_SECONDS, *_FIELDS)
        now, values, counts, waiting, held, settled, unsettled, workers, copied = self.read(
            partial(scripts.run, self.client, "status", own, arguments)
        )
        fields = {name: value.decode() for name, value in zip(_FIELDS, values, strict=True) if value}
        if "state" not in fields:
            raise JobError(f"job {job.name} has been deleted")
        counters = {name.decode(): int(count) for name, count in _pairs(counts) if int(count)}
        requeued = {
            verdict: counters.get(verdict, 0) - int(fields.get(f"retry_{verdict}", 0))
            for verdict in block.UNSETTLED
        }
        worked = int(fields.get("worked", 0))
        marked_at, worked_by_then = map(float, fields.get("mark", f"0 {worked}").split())
        rate = (worked - worked_by_then) / max(float(now) - marked_at, 1e-3)
        status = JobStatus(
            job=job,
            state=fields["state"],
            summary=Summary.from_counters(
                {name: n for name, n in (counters | requeued).items() if n}, job.total
            ),
            submitted=float(fields["submitted"]),
            finished=float(fields["finished"]) if "finished" in fields else None,
            rate=rate if rate and (held or workers) else None,
            counters=counters,
            hardest=_hardest(settled, unsettled),
            seconds_a_board=int(fields.get("spent", 0)) / 1e6 / worked if worked else None,
            added=float(fields["added"]),
            format=int(fields["format"]),
            revision=int(fields["revision"]),
            retries=int(fields.get("retries", 0)),
            is_retrying="retry_from" in fields,
            checks_pending=max(int(fields.get("retry_unsolvable", 0)), 0),
            cursor=int(fields.get("retry_from", fields["cursor"])),
            unsolved=tuple(read_lease(lease)[0] for lease in sorted(waiting + [lease for lease, _ in held])),
            in_hand=tuple(_work(job.name, held)),
        )
        return status, bool(copied)


def retried_meanwhile(job: Job) -> JobError:
    return JobError(
        f"job {job.name} was retried or resumed while its results were being read; read them again"
    )


def _work(job: str, held: list[list[bytes]]) -> Iterator[Work]:
    for lease, search in sorted(held):
        span, _, worker = read_lease(lease)
        yield Work(worker, job, span, LongSearch.from_text(search))


def _hardest(settled: list[bytes], unsettled: list[bytes]) -> dict[int, int]:
    """Both lists as one, costliest first, with room for enough of each to outlast an export and a retry."""
    chosen = list(_pairs(unsettled))[: HARDEST_STORED // 2]
    chosen += list(_pairs(settled))[: HARDEST_STORED - len(chosen)]
    ranked = sorted((int(float(score)), int(offset)) for offset, score in chosen)
    return {offset: -score for score, offset in ranked if score}


def _pairs(reply: list[bytes]) -> Iterator[tuple[bytes, bytes]]:
    return zip(reply[::2], reply[1::2], strict=True)
