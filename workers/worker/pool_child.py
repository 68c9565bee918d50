"""What runs in each child of a worker's pool.

A child may be forked, or spawned as on macOS. So it relies only on `PoolSetup`, which travels in Celery's
settings, and finds its task by importing this module.
"""

import ctypes
import gc
import logging
import signal
from dataclasses import dataclass
from functools import cache
from typing import Any

from celery import Celery, current_app, shared_task, signals
from celery.utils.log import current_process_index  # type: ignore[attr-defined]
from kombu.exceptions import OperationalError
from redis import RedisError

from fcq.workers.servers.local_worker import LOG_FORMAT
from fcq.workers.store.address import Address
from fcq.workers.store.leases import Leases
from fcq.workers.worker.memory import Allowance
from fcq.workers.worker.work_loop import Shift

TASK = "fcq.shift"
SETUP = "fcq_pool_setup"
REPLY_SECONDS = 10
GC_THRESHOLD = 200_000  # above the outcomes of a chunk, which hold no cycles and need no walking


@dataclass(frozen=True)
class PoolSetup:
    address: Address
    worker_name: str
    lease_seconds: float
    allowance: Allowance
    is_stopping: ctypes.c_bool  # in shared memory


def send_tokens(app: Celery, count: int = 1) -> None:
    """On a connection of their own, since a pooled one may lead to a server that has been demoted."""
    if count > 0:
        with app.connection_for_write() as connection:
            for _ in range(count):
                app.send_task(TASK, connection=connection)


@signals.setup_logging.connect
def _set_up_logging(**details: Any) -> None:
    """Celery sets up no logging of its own once this signal has a receiver."""
    logging.basicConfig(format=LOG_FORMAT)


@signals.worker_process_init.connect
def _enter_pool(**details: Any) -> None:
    current_app.conf[SETUP].allowance.enter(current_process_index(base=0) or 0)
    gc.freeze()  # or every full collection would walk all of Celery
    gc.set_threshold(GC_THRESHOLD)


@cache
def _shift() -> Shift:
    setup: PoolSetup = current_app.conf[SETUP]
    leases = Leases(setup.address.client(REPLY_SECONDS), setup.worker_name, setup.lease_seconds)
    return Shift(leases, setup.allowance, lambda: setup.is_stopping.value)


@shared_task(name=TASK)
def take_token() -> None:
    shift = _shift()
    # SIGTERM may come to the whole process group. A busy child hands its chunk back before it goes.
    idle_handler = signal.signal(signal.SIGTERM, lambda number, frame: shift.interrupt())
    try:
        if shift.work():
            send_tokens(current_app)
    except (RedisError, OperationalError) as error:
        shift.sit_out(error)
    finally:
        signal.signal(signal.SIGTERM, idle_handler)
