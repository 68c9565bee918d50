"""Which workers are alive. Each one sends a heartbeat every few seconds."""

import json
import os
import socket
from dataclasses import asdict, dataclass, fields
from typing import Any

from redis import Redis

from fcq.solver.version import VERSION
from fcq.workers.job import FORMAT
from fcq.workers.store import keys, scripts

SILENT_SECONDS = 15
LISTED_SECONDS = 600  # a worker that died stays in the list for this long


@dataclass(frozen=True)
class Worker:
    """What a worker says of itself."""

    host: str
    pid: int
    version: str
    concurrency: int
    memory: int  # bytes for its searches
    format: int = 0  # of the jobs that it works on, if it says

    @classmethod
    def here(cls, concurrency: int, memory: int) -> "Worker":
        return cls(socket.gethostname(), os.getpid(), VERSION, concurrency, memory, FORMAT)

    @property
    def name(self) -> str:
        return f"{self.pid}@{self.host}"


@dataclass(frozen=True)
class Heartbeat:
    """The last that was heard of a worker."""

    worker: Worker
    seen: float  # by the server's clock
    seconds_ago: float
    is_draining: bool = False

    @property
    def is_alive(self) -> bool:
        return self.seconds_ago < SILENT_SECONDS


def send(client: Redis, worker: Worker) -> None:
    scripts.run(client, "heartbeat", [keys.WORKERS], [json.dumps(asdict(worker)), LISTED_SECONDS])


def withdraw(client: Redis, worker: Worker) -> None:
    client.zrem(keys.WORKERS, json.dumps(asdict(worker)))
    forget_draining(client, worker)


def ask_to_drain(client: Redis, worker: Worker) -> None:
    client.sadd(keys.DRAINING, worker.name)


def is_asked_to_drain(client: Redis, worker: Worker) -> bool:
    return bool(client.sismember(keys.DRAINING, worker.name))


def forget_draining(client: Redis, worker: Worker) -> None:
    client.srem(keys.DRAINING, worker.name)


def mark_stood(client: Redis, mark: str) -> bool:
    """Whether Redis still has this mark from the last call, and so has not lost its data. It is set anew."""
    if client.expire(keys.MARK + mark, LISTED_SECONDS):
        return True
    client.set(keys.MARK + mark, "", ex=LISTED_SECONDS)
    return False


def most_room(client: Redis) -> int:
    """The most memory for searches that any worker has which takes the same jobs as this one."""
    takers = (each.worker for each in latest(client) if each.is_alive and not each.is_draining)
    return max((each.memory for each in takers if each.format == FORMAT), default=0)


def latest(client: Redis) -> list[Heartbeat]:
    """The last heartbeat of every worker that was heard lately, by host."""
    moment = scripts.now(client)
    found = {}  # a container that starts again has the same name
    listed: Any = client.zrangebyscore(keys.WORKERS, moment - LISTED_SECONDS, "+inf", withscores=True)
    draining: Any = client.smembers(keys.DRAINING)
    for text, seen in listed:
        described = json.loads(text)  # a later release may say more
        worker = Worker(
            **{each.name: described[each.name] for each in fields(Worker) if each.name in described}
        )
        seconds_ago = max(moment - float(seen), 0)
        found[worker.host, worker.pid] = Heartbeat(
            worker, float(seen), seconds_ago, worker.name.encode() in draining
        )
    return [found[place] for place in sorted(found)]
