"""Which workers are alive. Each one signs in every few seconds."""

import json
import os
import socket
from dataclasses import asdict, dataclass, fields
from typing import Any

from redis import Redis

from fcq.solver.version import VERSION
from fcq.workers.store import keys, scripts

SILENT_SECONDS = 15
LISTED_SECONDS = 600  # a worker that died stays in the list for this long


@dataclass(frozen=True)
class Worker:
    host: str
    pid: int
    version: str
    concurrency: int
    memory: int  # bytes for its searches

    @classmethod
    def here(cls, concurrency: int, memory: int) -> "Worker":
        return cls(socket.gethostname(), os.getpid(), VERSION, concurrency, memory)

    @property
    def name(self) -> str:
        return f"{self.pid}@{self.host}"


@dataclass(frozen=True)
class Sighting:
    worker: Worker
    seen: float  # by the server's clock
    seconds_ago: float

    @property
    def is_alive(self) -> bool:
        return self.seconds_ago < SILENT_SECONDS


def now(client: Redis) -> float:
    """The server's clock, the only one that every machine shares."""
    seconds, microseconds = client.time()
    return seconds + microseconds / 1e6


def sign_in(client: Redis, worker: Worker) -> None:
    scripts.run(client, "heartbeat", [keys.WORKERS], [json.dumps(asdict(worker)), LISTED_SECONDS])


def sign_out(client: Redis, worker: Worker) -> None:
    client.zrem(keys.WORKERS, json.dumps(asdict(worker)))


def sightings(client: Redis) -> list[Sighting]:
    """Every worker seen lately, by host."""
    moment = now(client)
    latest = {}  # a container that starts again has the same name
    listed: Any = client.zrangebyscore(keys.WORKERS, moment - LISTED_SECONDS, "+inf", withscores=True)
    for text, seen in listed:
        described = json.loads(text)  # a later release may say more
        worker = Worker(*(described[field.name] for field in fields(Worker)))
        latest[worker.host, worker.pid] = Sighting(worker, float(seen), max(moment - float(seen), 0))
    return [latest[place] for place in sorted(latest)]
