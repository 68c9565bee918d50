"""Every key that fcq keeps in Redis. docs/stored-format.md describes their contents.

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
