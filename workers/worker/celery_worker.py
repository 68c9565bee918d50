"""The Celery worker. Its messages are interchangeable tokens; Redis alone knows what is left to do."""

import ctypes
import logging
import os
import signal
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from billiard.sharedctypes import RawArray, RawValue
from celery import Celery, bootsteps
from celery.app.trace import setup_worker_optimizations
from celery.worker import state
from celery.worker.consumer import Consumer
from kombu.exceptions import OperationalError
from redis import RedisError

from fcq.solver.machine import MIB, PoolMemory, pool_size, usable_cores, usable_memory
from fcq.workers.errors import FormatError
from fcq.workers.store import heartbeats, keys
from fcq.workers.store.address import CONNECT_SECONDS, Address
from fcq.workers.store.leases import LEASE_SECONDS, Leases
from fcq.workers.worker import pool_child
from fcq.workers.worker.outage import Outage

TICK_SECONDS = 0.25
HEARTBEAT_SECONDS = 3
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
    "worker_proc_alive_timeout": 60,  # a spawned child must import everything again
    "include": [pool_child.__name__],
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


class CeleryWorker:
    """One worker: a Celery main process and its pool. It takes over the signals of its process."""

    def __init__(
        self,
        address: Address,
        concurrency: int | None = None,
        *,
        memory: int | None = None,
        lease_seconds: float = LEASE_SECONDS,
        burst: bool = False,
        heartbeat_file: Path | None = None,
    ) -> None:
        self._address, self._burst, self._heartbeat_file = address, burst, heartbeat_file
        memory = memory or usable_memory()
        concurrency = concurrency or pool_size(usable_cores(), memory)
        pool_memory = PoolMemory(memory, RawArray(ctypes.c_int64, concurrency))
        self._worker = heartbeats.Worker.here(concurrency, pool_memory.total)
        self._client = address.client(CONNECT_SECONDS)  # for the timer, which must not stall the event loop
        self._outage = Outage(self._client)
        self._leases = Leases(
            self._client, self._worker.name, lease_seconds, _log_unreadable, pool_memory.total
        )
        self._last_heartbeat = -float("inf")
        self._is_stopping, self._is_draining = RawValue(ctypes.c_bool), RawValue(ctypes.c_bool)
        self._has_signed_in = False
        self._app = self._make_app(
            pool_child.PoolSetup(
                address,
                self._worker.name,
                lease_seconds,
                pool_memory,
                self._is_stopping,
                self._is_draining,
                log.getEffectiveLevel(),
            )
        )

    def run(self) -> int:
        """Work until drained, or until SIGTERM or SIGINT hands the chunks back. Returns an exit status."""
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._stop)
        setup_worker_optimizations(self._app, self._worker.name)
        controller = self._app.WorkController(
            hostname=self._worker.name,
            pool_cls="prefork",
            consumer_cls=self._consumer_class(),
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
        controller.start()
        with suppress(RedisError):
            heartbeats.withdraw(self._client, self._worker)
        log.info("Worker %s has stopped", self._worker.name)
        return controller.exitcode or 0

    def _make_app(self, setup: pool_child.PoolSetup) -> Celery:
        for name in [name for name in os.environ if name.startswith("CELERY_")]:
            del os.environ[name]  # they are meant for some other app, and would override these settings
        app = Celery("fcq")
        app.conf.update(SETTINGS | self._address.celery_settings() | {pool_child.SETUP: setup})
        tick = self._tick

        # A consumer step starts again after each reconnection; a worker step's timer would be lost.
        class Tick(bootsteps.StartStopStep):
            requires = ("celery.worker.consumer.tasks:Tasks",)
            timer_entry: Any = None

            def start(self, parent: Any) -> None:
                tick()
                self.timer_entry = parent.timer.call_repeatedly(TICK_SECONDS, tick)

            def stop(self, parent: Any) -> None:
                if self.timer_entry:
                    self.timer_entry.cancel()

        app.steps["consumer"].add(Tick)
        return app

    def _consumer_class(self) -> type[Consumer]:
        """Left to itself, Celery reconnects five times a second to a Redis that takes no writes."""
        outage, wait_for_redis = self._outage, self._wait_for_redis

        class BackoffConsumer(Consumer):
            def ensure_connected(self, conn: Any) -> Any:
                wait_for_redis()
                conn.connect()
                return conn

            def on_connection_error_before_connected(self, exc: Exception) -> None:
                outage.failed(exc)

            def on_connection_error_after_connected(self, exc: Exception) -> None:
                outage.failed(exc)
                super().on_connection_error_after_connected(exc)

        return BackoffConsumer

    def _wait_for_redis(self) -> None:
        while True:
            self._outage.pause(lambda: self._is_stopping.value)
            state.maybe_shutdown()
            try:
                self._send_heartbeat()
                return
            except RedisError as error:
                self._outage.failed(error)

    def _stop(self, *signal_details: object) -> None:
        self._is_stopping.value = True
        # An exit status here begins Celery's warm shutdown. Its stubs know only the initial None.
        state.should_stop = 0  # type: ignore[assignment]

    def _send_heartbeat(self) -> None:
        """Raises RedisError unless Redis takes writes."""
        if self._heartbeat_file:
            with suppress(OSError):  # whoever watches the file will notice
                self._heartbeat_file.touch()
        if not self._has_signed_in:  # a container that starts again has the same name
            heartbeats.forget_draining(self._client, self._worker)
            self._has_signed_in = True
        heartbeats.send(self._client, self._worker)
        self._leases.store.check_room()
        self._last_heartbeat = time.monotonic()

    def _tick(self) -> None:
        if not self._outage.is_try_due:
            return
        try:
            if time.monotonic() - self._last_heartbeat > HEARTBEAT_SECONDS:
                self._send_heartbeat()
                self._outage.ended()  # only now, since a consumer that fails at once never gets this far
            if self._is_draining.value or heartbeats.is_asked_to_drain(self._client, self._worker):
                self._drain()
            else:
                self._top_up()
        except (RedisError, OperationalError) as error:
            self._last_heartbeat = -float("inf")
            self._outage.failed(error)

    def _drain(self) -> None:
        if not self._is_draining.value:
            self._is_draining.value = True
            log.info("Worker %s is draining: it takes no more work", self._worker.name)
        if not state.reserved_requests:
            self._stop()

    def _top_up(self) -> None:
        """Keep a token in the queue for each idle child, while there is work to claim."""
        idle = self._worker.concurrency - len(state.reserved_requests)
        if idle <= 0 or self._is_stopping.value:
            return
        if self._leases.has_offer():
            pool_child.send_tokens(self._app, idle - self._client.llen(keys.TOKENS))
        elif self._burst and not self._leases.has_jobs():
            self._stop()


def _log_unreadable(error: FormatError) -> None:
    log.warning("Leaving a job to other workers: %s", error)
