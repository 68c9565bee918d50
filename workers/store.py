"""Reading jobs and their results from Redis."""

from collections.abc import Iterator
from typing import Any

from redis import Redis

from fcq.solver.summary import Summary
from fcq.workers import block, keys
from fcq.workers.errors import JobError
from fcq.workers.job import Job, JobStatus, check_format
from fcq.workers.keys import JobKeys

BLOCKS_A_READ = 8
ENTRIES_A_READ = 1000


class Store:
    def __init__(self, client: Redis) -> None:
        self.client: Any = client  # redis-py types each reply as bytes, text or either; ours are all bytes

    def ids(self) -> list[str]:
        """Every job, oldest first."""
        return [job_id.decode() for job_id in self.client.zrange(keys.JOBS, 0, -1)]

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
        found, name, spec = self.client.hmget(JobKeys.of(job_id).job, "format", "name", "spec")
        if spec is None:
            raise JobError("the job has been deleted")
        check_format(int(found), f"job {name.decode()}")
        return Job.from_spec(spec, name.decode(), job_id)

    def status(self, job: Job) -> JobStatus:
        own = JobKeys.of(job.id)
        with self.client.pipeline() as at_once:
            at_once.hmget(own.job, "state", "submitted", "finished", "added", "revision", "cursor")
            at_once.hgetall(own.counts).zrange(own.leases, 0, -1)
            at_once.zrevrange(own.hardest, 0, -1, withscores=True)
            (state, submitted, finished, added, revision, cursor), counts, leases, hardest = at_once.execute()
        if state is None:
            raise JobError(f"job {job.name} has been deleted")
        counters = {name.decode(): int(count) for name, count in counts.items()}
        unsolved = (range(*map(int, lease.split()[:2])) for lease in leases)
        return JobStatus(
            job=job,
            state=state.decode(),
            summary=Summary.from_counters(counters, job.total),
            submitted=float(submitted),
            finished=float(finished) if finished else None,
            hardest={int(offset): int(states) for offset, states in hardest},
            added=float(added),
            revision=int(revision),
            cursor=int(cursor),
            unsolved=tuple(sorted(unsolved, key=lambda span: span.start)),
        )

    def entries(self, job: Job, span: range) -> Iterator[bytes]:
        """The stored files among these offsets."""
        files = job.files_in(span)
        for start in files[::ENTRIES_A_READ]:
            last = min(start + ENTRIES_A_READ, files.stop) - 1
            yield from self.client.lrange(JobKeys.of(job.id).boards, start, last)

    def blocks(self, job: Job, span: range) -> Iterator[bytes]:
        """The packed blocks that start among these offsets, in order."""
        key, start = JobKeys.of(job.id).blocks, span.start
        while start < span.stop:
            found = self.client.zrangebyscore(key, start, span.stop - 1, start=0, num=BLOCKS_A_READ)
            if not found:
                return
            yield from found
            start = block.span_of(found[-1]).stop
