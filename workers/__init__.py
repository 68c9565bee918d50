"""Jobs, their store in Redis, and the workers that solve them. Only a worker imports Celery.

with connect() as queue:
    job = queue.submit(deals="1-1000")
    lost = [record.deal for record in queue.results(job, only=["unsolvable"])]
"""

from fcq.workers.connection import connect
from fcq.workers.errors import ContradictionError, FormatError, JobError, ServerError
from fcq.workers.job import Job, JobStatus
from fcq.workers.queue import Queue

__all__ = [
    "ContradictionError",
    "FormatError",
    "Job",
    "JobError",
    "JobStatus",
    "Queue",
    "ServerError",
    "connect",
]
