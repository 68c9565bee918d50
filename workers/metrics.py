"""The queue in Prometheus's terms. docs/fleet.md lists the metrics."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from statistics import fmean

from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.registry import Collector

from fcq.workers.errors import ServerError
from fcq.workers.job import JobStatus
from fcq.workers.queue import Queue

UNTRIED_SECONDS = 1.0  # the guess for a board of a job that no worker has touched

log = logging.getLogger(__name__)


class QueueCollector(Collector):
    """Opens the queue for each scrape, so that it outlives any outage."""

    def __init__(self, open_queue: Callable[[], AbstractContextManager[Queue]]) -> None:
        self._open_queue = open_queue

    def collect(self) -> list[Gauge]:
        try:
            with self._open_queue() as queue:
                found = list(gauges(queue))
        except ServerError as error:
            log.warning("%s", error)
            found = []  # a backlog of 0 would scale the fleet down
        return [Gauge("fcq_up", "Whether Redis answers.", bool(found)), *found]


def _seconds_left(status: JobStatus) -> float:
    """A search that is still running is taken to need as long again."""
    so_far = [search.progress.seconds for search in status.long_searches]
    each = status.seconds_a_board or max(UNTRIED_SECONDS, fmean(so_far or [0]))
    return sum(max(seconds, each) for seconds in so_far) + max(status.work_left - len(so_far), 0) * each


def gauges(queue: Queue) -> Iterator[Gauge]:
    statuses = queue.statuses(on_unreadable=lambda error: None)
    running = [status for status in statuses if status.state == "running"]
    workers = [heartbeat.worker for heartbeat in queue.workers() if heartbeat.is_alive]
    pending = sum(status.work_left for status in running)
    seconds = sum(map(_seconds_left, running))
    yield Gauge(
        "fcq_writable", "Whether Redis takes writes. Jobs wait while it does not.", not queue.trouble()
    )
    yield Gauge("fcq_backlog_boards", "Boards pending in running jobs.", pending)
    yield Gauge("fcq_backlog_seconds", "About how long one core would need for the pending boards.", seconds)
    yield Gauge("fcq_workers", "Workers that are alive.", len(workers))
    yield Gauge(
        "fcq_slots", "Boards that the workers can solve at once.", sum(w.concurrency for w in workers)
    )
    yield Gauge("fcq_slots_busy", "Chunks in hand.", sum(len(status.in_hand) for status in running))

    # The label is not `job`, which Prometheus keeps for itself.
    state = Gauge("fcq_job_state", "1 for the state that a job is in.", labels=["name", "state"])
    boards = Gauge("fcq_job_boards", "A job's boards, by verdict or pending.", labels=["name", "verdict"])
    for status in statuses:
        name = status.job.name
        state.add_metric([name, status.state], 1)
        for verdict, count in status.summary.counts.items():
            boards.add_metric([name, verdict], count)
    yield from (state, boards)
