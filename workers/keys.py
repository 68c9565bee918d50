"""Every key that fcq keeps in Redis. docs/stored-format.md describes their contents.

    fcq:jobs              sorted set   job ids, by when they were added
    fcq:names             hash         job name -> id
    fcq:serial            counter      numbers the jobs that were given no name
    fcq:turns             sorted set   ids of running jobs; the lowest score is served next
    fcq:workers           sorted set   a JSON description of each worker, by when it was last seen
    fcq:tokens            list         Celery's queue (Celery keeps a few more keys under fcq:)
    fcq:job:ID            hash         format, name, spec, state, cursor
    fcq:job:ID:boards     list         the boards that were read from files
    fcq:job:ID:leases     sorted set   chunks in hand or waiting, by when the lease ends
    fcq:job:ID:blocks     sorted set   results, by the offset of their first board
    fcq:job:ID:counts     hash         the counters of the summary
    fcq:job:ID:hardest    sorted set   offsets of the costliest boards, by states

Ids are made by fcq, so nothing that a user typed is ever part of a key.
"""

from typing import NamedTuple

PREFIX = "fcq:"
TOKEN_QUEUE = "tokens"
JOBS = PREFIX + "jobs"
NAMES = PREFIX + "names"
SERIAL = PREFIX + "serial"
TURNS = PREFIX + "turns"
WORKERS = PREFIX + "workers"
TOKENS = PREFIX + TOKEN_QUEUE
JOB = PREFIX + "job:"


class JobKeys(NamedTuple):
    """The keys of one job, in the order in which the scripts take them."""

    job: str
    boards: str
    leases: str
    blocks: str
    counts: str
    hardest: str

    @classmethod
    def of(cls, job_id: str) -> "JobKeys":
        return cls(JOB + job_id, *(f"{JOB}{job_id}:{part}" for part in cls._fields[1:]))
