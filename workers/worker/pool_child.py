"""What runs in each child of a worker's pool.

A child may be forked, or spawned as on macOS. So it relies only on `PoolSetup`, which travels in Celery's
settings, and finds its task by importing this module.
"""

import ctypes
import gc
import signal
from dataclasses import dataclass
from functools import cache
from typing import Any

import billiard.pool
from celery import Celery, current_app, shared_task, signals
from celery.utils.log import current_process_index  # type: ignore[attr-defined]
from kombu.exceptions import OperationalError
from redis import RedisError

from fcq.solver.machine import PoolMemory
from fcq.workers.store.address import Address
from fcq.workers.store.leases import Leases
from fcq.workers.worker.logs import set_up_logging
from fcq.workers.worker.work_loop import WorkLoop

TASK = "fcq.shift"  # fixed, since workers of different releases take each other's tokens
SETUP = "fcq_pool_setup"
CHILD_REPLY_SECONDS = 10
GC_THRESHOLD = 200_000  # above the outcomes of a chunk, which hold no cycles and need no walking


@dataclass(frozen=True)
class PoolSetup:
    address: Address
    worker_name: str
    lease_seconds: float
    pool_memory: PoolMemory
    is_stopping: ctypes.c_bool  # in shared memory, like the next
    is_draining: ctypes.c_bool
    log_level: int


def send_tokens(app: Celery, count: int = 1) -> None:
    """On a connection of their own, since a pooled one may lead to a server that has been demoted."""
    if count > 0:
        with app.connection_for_write() as connection:
            for _ in range(count):
                app.send_task(TASK, connection=connection)


@signals.setup_logging.connect
def _take_over_logging(**details: Any) -> None:
    """Celery sets up no logging of its own once this signal has a receiver."""
    set_up_logging()


@signals.worker_process_init.connect
def _enter_pool(**details: Any) -> None:
    set_up_logging(current_app.conf[SETUP].log_level)
    current_app.conf[SETUP].pool_memory.enter(current_process_index(base=0) or 0)
    gc.freeze()  # or every full collection would walk all of Celery
    gc.set_threshold(GC_THRESHOLD)
    # Before it exits, a child waits up to 30 s for its replies to be read. A stopping worker never reads the
    # reply to a token that the child had not yet accepted, and no reply says anything.
    billiard.pool.GUARANTEE_MESSAGE_CONSUMPTION_RETRY_LIMIT = 1


@cache
def _work_loop() -> WorkLoop:
    setup: PoolSetup = current_app.conf[SETUP]
    client = setup.address.client(CHILD_REPLY_SECONDS)
    leases = Leases(client, setup.worker_name, setup.lease_seconds, room=setup.pool_memory.total)
    return WorkLoop(
        leases, setup.pool_memory, lambda: setup.is_stopping.value, lambda: setup.is_draining.value
    )


@shared_task(name=TASK)
def take_token() -> None:
    loop = _work_loop()
    # SIGTERM may come to the whole process group. A busy child hands its chunk back before it goes.
    idle_handler = signal.signal(signal.SIGTERM, lambda number, frame: loop.interrupt())
    try:
        if loop.work():
            send_tokens(current_app)
    except (RedisError, OperationalError) as error:
        loop.back_off(error)
    finally:
        signal.signal(signal.SIGTERM, idle_handler)
