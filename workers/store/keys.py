"""Every key that fcq keeps in Redis. docs/stored-format.md describes their contents.

    fcq:jobs              sorted set   job ids, by when they were added
    fcq:names             hash         job name -> id
    fcq:serial            counter      numbers the jobs that were given no name
    fcq:turns             sorted set   ids of running jobs; the lowest score is served first
    fcq:workers           sorted set   a JSON description of each worker, by its last heartbeat
    fcq:draining          set          names of the workers that have been asked to drain
    fcq:pulse             hash         when any worker was last heard, so that outages are noticed
    fcq:tokens            list         Celery's queue (Celery keeps a few more keys under fcq:)
    fcq:job:ID            hash         format, name, spec, state, cursor
    fcq:job:ID:boards     list         the boards that were read from files
    fcq:job:ID:leases     sorted set   chunks in hand or waiting, by when the lease ends
    fcq:job:ID:blocks     sorted set   results, by the offset of their first board
    fcq:job:ID:unsettled  sorted set   spans of the blocks that hold undecided or failed boards
    fcq:job:ID:counts     hash         the counters of the summary
    fcq:job:ID:hardest    sorted set   offsets of the costliest settled boards, by minus their states
    fcq:job:ID:hardest_unsettled       the same for undecided and failed boards

Ids are made by fcq, so nothing that a user typed is ever part of a key.
"""

from collections.abc import Mapping
from typing import NamedTuple

PREFIX = "fcq:"
TOKEN_QUEUE = "tokens"
JOBS = PREFIX + "jobs"
NAMES = PREFIX + "names"
SERIAL = PREFIX + "serial"
TURNS = PREFIX + "turns"
WORKERS = PREFIX + "workers"
DRAINING = PREFIX + "draining"
LAST_HEARD = PREFIX + "pulse"
TOKENS = PREFIX + TOKEN_QUEUE
JOB = PREFIX + "job:"
SNAPSHOT = PREFIX + "snapshot:"  # with an id of its own, a copy of a job's blocks that expires
MARK = PREFIX + "mark:"  # with an id of its own, shows `drain` that Redis has kept its data; it expires
SAVED = PREFIX + "saved"  # with no Redis installed: job id -> the revision in its file, and the file's name
PROBE = PREFIX + "probe"  # never exists


class JobKeys(NamedTuple):
    """The keys of one job, in the order in which the scripts take them."""

    job: str
    boards: str
    leases: str
    blocks: str
    unsettled: str
    counts: str
    hardest: str
    hardest_unsettled: str

    @classmethod
    def of(cls, job_id: str) -> "JobKeys":
        return cls(JOB + job_id, *(f"{JOB}{job_id}:{part}" for part in cls._fields[1:]))


def hardest_member(offset: int) -> str:
    """Padded, so that the earlier board wins a tie and the list is the same however a job was cut."""
    return f"{offset:016}"


def hardest_scores(states: Mapping[int, int]) -> dict[str, int]:
    return {hardest_member(offset): -count for offset, count in states.items()}


def span_member(span: range) -> str:
    """Padded, so that waiting leases, which all score 0, are taken in input order."""
    return f"{span.start:016} {span.stop}"


def waiting_lease(span: range, expiries: int = 0) -> str:
    return f"{span_member(span)} {expiries} 0 -"


def narrowed_lease(lease: bytes, span: range) -> bytes:
    return b"%s %s" % (span_member(span).encode(), lease.split(b" ", 2)[2])


def read_lease(lease: bytes) -> tuple[range, int, str]:
    """Its span, how many leases on that span ran out, and who holds it."""
    start, stop, expiries, _, worker = lease.decode().split(" ", 4)
    return range(int(start), int(stop)), int(expiries), worker
