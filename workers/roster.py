"""Which workers are alive. Each one signs in every few seconds."""

import json
import os
import socket
from dataclasses import asdict, dataclass

from redis import Redis

from fcq.solver.version import VERSION
from fcq.workers import keys

SILENT_SECONDS = 15


@dataclass(frozen=True)
class Worker:
    host: str
    pid: int
    version: str
    concurrency: int

    @classmethod
    def here(cls, concurrency: int) -> "Worker":
        return cls(socket.gethostname(), os.getpid(), VERSION, concurrency)

    @property
    def name(self) -> str:
        return f"{self.pid}@{self.host}"


def now(client: Redis) -> float:
    """The server's clock, the only one that every machine shares."""
    seconds, microseconds = client.time()
    return seconds + microseconds / 1e6


def sign_in(client: Redis, worker: Worker) -> None:
    seen = now(client)
    client.zremrangebyscore(keys.WORKERS, 0, seen - SILENT_SECONDS)
    client.zadd(keys.WORKERS, {json.dumps(asdict(worker)): seen})


def sign_out(client: Redis, worker: Worker) -> None:
    client.zrem(keys.WORKERS, json.dumps(asdict(worker)))


def count(client: Redis) -> int:
    return client.zcount(keys.WORKERS, now(client) - SILENT_SECONDS, "+inf")
