"""The Celery worker. Its messages are interchangeable tokens; Redis alone knows what is left to do."""

import gc
import logging
import mmap
import os
import signal
import time
from contextlib import suppress
from typing import Any

from celery import Celery, bootsteps, signals
from celery.app.trace import setup_worker_optimizations
from celery.utils.log import current_process_index  # type: ignore[attr-defined]
from celery.utils.sysinfo import cpu_budget  # type: ignore[attr-defined]
from celery.worker import state
from kombu.exceptions import OperationalError
from redis import RedisError

from fcq.workers import keys, roster
from fcq.workers.address import CONNECT_SECONDS, Address
from fcq.workers.errors import FormatError
from fcq.workers.leases import LEASE_SECONDS, Leases
from fcq.workers.memory import MIB, Allowance, pool_size, usable_memory
from fcq.workers.shift import Shift

TASK = "fcq.shift"
TICK_SECONDS = 0.25
SIGN_IN_SECONDS = 3
POOL_REPLY_SECONDS = 10
GC_THRESHOLD = 200_000  # above the outcomes of a chunk, which hold no cycles and need no walking
SETTINGS = {
    "task_serializer": "json",
    "accept_content": ["json"],
    "task_ignore_result": True,
    "task_default_queue": keys.TOKEN_QUEUE,
    "task_publish_retry": False,  # the timer replaces a token that could not be sent
    "task_acks_late": False,  # leases bring lost work back, sooner and more surely
    "worker_disable_prefetch": True,
    "worker_enable_prefetch_count_reduction": False,
    "worker_enable_remote_control": True,  # when off, a worker can hang after a Redis restart
    "worker_cancel_long_running_tasks_on_connection_loss": False,
    "worker_lost_wait": 0.5,  # a dead child's task holds its slot for this long
    "worker_pool_start_method": "fork",  # the pool inherits the stop flag
    "broker_connection_retry_on_startup": True,
    "broker_connection_max_retries": None,
    "broker_channel_error_retry": True,  # when off, a full Redis ends the worker
    "broker_transport_options": {
        "global_keyprefix": keys.PREFIX,
        "socket_timeout": 10,
        "socket_connect_timeout": 5,
        "socket_keepalive": True,
    },
}

log = logging.getLogger(__name__)


class Node:
    """One worker: a Celery main process and its pool. It takes over the signals of its process."""

    def __init__(
        self,
        address: Address,
        concurrency: int | None = None,
        *,
        memory: int | None = None,
        lease_seconds: float = LEASE_SECONDS,
        burst: bool = False,
    ) -> None:
        self._address, self._burst = address, burst
        memory = memory or usable_memory()
        concurrency = concurrency or pool_size(cpu_budget().count, memory)
        self._allowance = Allowance(memory, concurrency)
        self._worker = roster.Worker.here(concurrency, self._allowance.total)
        self._client = address.client(CONNECT_SECONDS)  # for the timer, which must not stall the event loop
        self._lookout = Leases(self._client, self._worker.name, lease_seconds, _log_unreadable)
        self._signed_in = -float("inf")
        self._stop_flag = mmap.mmap(-1, 1)  # shared with the pool
        leases = Leases(address.client(POOL_REPLY_SECONDS), self._worker.name, lease_seconds)
        self._shift = Shift(leases, self._allowance, lambda: bool(self._stop_flag[0]))
        self._app = self._make_app()

    def run(self) -> int:
        """Work until SIGTERM or SIGINT, and hand back unfinished chunks. Returns an exit status."""
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._stop)
        setup_worker_optimizations(self._app, self._worker.name)
        controller = self._app.WorkController(
            hostname=self._worker.name,
            pool_cls="prefork",
            concurrency=self._worker.concurrency,
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
        )
        log.info(
            "Worker %s is solving for %s, %d at a time in %d MiB",
            self._worker.name,
            self._address,
            self._worker.concurrency,
            self._worker.memory // MIB,
        )
        gc.freeze()  # or every full collection in the pool would walk all of Celery
        controller.start()
        with suppress(RedisError):
            roster.sign_out(self._client, self._worker)
        log.info("Worker %s has stopped", self._worker.name)
        return controller.exitcode or 0

    def _make_app(self) -> Celery:
        for name in [name for name in os.environ if name.startswith("CELERY_")]:
            del os.environ[name]  # they are meant for some other app, and would override these settings
        signals.setup_logging.connect(_leave_logging_alone)
        signals.worker_process_init.connect(self._enter_pool)
        app = Celery("fcq")
        app.conf.update(SETTINGS | self._address.celery_settings())
        top_up = self._top_up

        @app.task(name=TASK, shared=False)
        def shift() -> None:
            self._take_token()

        # A consumer step starts again after each reconnection; a worker step's timer would be lost.
        class TopUp(bootsteps.StartStopStep):
            requires = ("celery.worker.consumer.tasks:Tasks",)
            entry: Any = None

            def start(self, parent: Any) -> None:
                top_up()
                self.entry = parent.timer.call_repeatedly(TICK_SECONDS, top_up)

            def stop(self, parent: Any) -> None:
                if self.entry:
                    self.entry.cancel()

        app.steps["consumer"].add(TopUp)
        return app

    def _enter_pool(self, **details: Any) -> None:
        self._allowance.enter(current_process_index(base=0) or 0)
        gc.set_threshold(GC_THRESHOLD)

    def _stop(self, *signal_details: object) -> None:
        self._stop_flag[0] = 1
        # An exit status here begins Celery's warm shutdown. Its stubs know only the initial None.
        state.should_stop = 0  # type: ignore[assignment]

    def _take_token(self) -> None:
        # SIGTERM may come to the whole process group. A busy child hands its chunk back before it goes.
        idle_handler = signal.signal(signal.SIGTERM, lambda number, frame: self._shift.interrupt())
        try:
            if self._shift.work():
                self._app.send_task(TASK)
        except (RedisError, OperationalError) as error:
            self._shift.complain(error)
        finally:
            signal.signal(signal.SIGTERM, idle_handler)

    def _top_up(self) -> None:
        """Keep a token in the queue for each idle child, while there is work to claim."""
        try:
            if time.monotonic() - self._signed_in > SIGN_IN_SECONDS:
                roster.sign_in(self._client, self._worker)
                self._signed_in = time.monotonic()
            idle = self._worker.concurrency - len(state.reserved_requests)
            if idle <= 0 or self._stop_flag[0]:
                return
            if self._lookout.has_offer():
                for _ in range(idle - self._client.llen(keys.TOKENS)):
                    self._app.send_task(TASK)
            elif self._burst and not self._lookout.has_jobs():
                self._stop()
        except (RedisError, OperationalError) as error:
            self._shift.complain(error)


def _log_unreadable(error: FormatError) -> None:
    log.warning("Leaving a job to other workers: %s", error)


def _leave_logging_alone(**details: Any) -> None:
    """Celery sets up no logging of its own once this signal has a receiver."""
