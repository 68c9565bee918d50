"""The commands that run, watch and stop workers."""

import logging
import signal
import socket
import sys
import time
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

import click
import psutil

from fcq.cli.flags import parse_size
from fcq.cli.looking import open_queue_briefly
from fcq.cli.options.queue import redis_option
from fcq.cli.terminal.writing import note, plural, write
from fcq.solver.machine import MIB
from fcq.solver.model.errors import InputError
from fcq.workers.connection import choose_server
from fcq.workers.servers.home import Home
from fcq.workers.servers.private import lifecycle
from fcq.workers.store.heartbeats import Worker
from fcq.workers.store.leases import LEASE_SECONDS
from fcq.workers.worker.logs import LOG_FORMAT, set_up_logging

MAX_CONCURRENCY = 1024
LEAST_MEMORY = 256 * MIB


@click.command("worker")
@click.option(
    "--concurrency",
    type=click.IntRange(1, MAX_CONCURRENCY),
    metavar="N",
    help="How many boards to solve at once.  [default: one for each core and each 512MiB]",
)
@click.option(
    "--memory",
    metavar="SIZE",
    help="The most that the whole worker may use.  [default: the machine's memory, or the container's]",
)
@click.option(
    "--lease-seconds",
    type=click.IntRange(1, 3600),
    default=int(LEASE_SECONDS),
    metavar="S",
    help="How long this worker may be silent before others take over its work.",
)
@click.option("--burst", is_flag=True, help="Exit when no job is left running.")
@click.option(
    "--heartbeat-file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Touch this file every few seconds, even while waiting for Redis, for a liveness probe.",
)
@click.option(
    "--log-level",
    type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
    default="info",
    help="At info, a line for each job and each long search. Failures are errors.",
)
@redis_option
def worker_command(
    concurrency: int | None,
    memory: str | None,
    lease_seconds: int,
    burst: bool,
    heartbeat_file: Path | None,
    log_level: str,
    redis_url: str | None,
) -> None:
    """Solve the jobs on a shared server. Ctrl-C or SIGTERM hands unfinished work back.

    `fcq drain` lets a worker finish what it holds first.

    On one machine you need not run this: fcq starts its own workers.

    \b
    Example:
      FCQ_REDIS_URL=redis://queue.example.org fcq worker --concurrency 8
    """
    if sys.platform == "win32":
        raise InputError("Celery's workers do not run on Windows; run `fcq worker` in WSL or in Docker")
    size = None if memory is None else parse_size(memory)
    if size is not None and size < LEAST_MEMORY:
        raise InputError(f"a worker needs at least {LEAST_MEMORY // MIB}MiB of --memory")
    if heartbeat_file:
        heartbeat_file.touch()
    server = choose_server(redis_url, note, needs_redis=True)
    with server.explaining(), server.opened():
        # Celery is slow to import, and `fcq --help` loads this module
        from fcq.workers.worker.celery_worker import CeleryWorker

        set_up_logging(logging.getLevelNamesMapping()[log_level.upper()])
        status = CeleryWorker(
            server.address,
            concurrency,
            memory=size,
            lease_seconds=lease_seconds,
            burst=burst,
            heartbeat_file=heartbeat_file,
        ).run()
    sys.exit(status)


@click.command("drain")
@click.argument("names", metavar="[WORKER]...", nargs=-1)
@click.option("--wait", is_flag=True, help="Return once they have exited; fail if one goes silent.")
@redis_option
def drain_command(names: tuple[str, ...], wait: bool, redis_url: str | None) -> None:
    """Let workers finish what they hold, take no more, and exit.

    WORKER is a host, PROCESS@HOST or a pattern, as `fcq status` lists them. By default it is this host.

    \b
    Examples:
      fcq drain --wait
      fcq drain 'rack2-*'
    """
    with open_queue_briefly(redis_url, needs_redis=True) as queue:
        if not queue.server.is_shared:
            raise InputError(
                "only the workers of a shared server are drained; `fcq stop` stops the private one"
            )
        listed = [each.worker for each in queue.workers() if each.is_alive or not _has_exited(each.worker)]
        chosen = _chosen(listed, names or (socket.gethostname(),))
        for worker in chosen:
            queue.drain(worker)
            note(f"Worker {worker.name} will exit when it has finished what it holds.")
        if wait:
            queue.wait_until_drained(chosen, note)


def _has_exited(worker: Worker) -> bool:
    """Of a silent worker on another host, nobody can tell."""
    return worker.host == socket.gethostname() and not psutil.pid_exists(worker.pid)


def _chosen(workers: list[Worker], names: tuple[str, ...]) -> list[Worker]:
    chosen = []
    for name in names:
        matching = [each for each in workers if fnmatchcase(each.host, name) or fnmatchcase(each.name, name)]
        if not matching:
            raise InputError(f"no live worker is named {name!r}; `fcq status` lists them")
        chosen += matching
    return list(dict.fromkeys(chosen))


@click.command("health")
@click.option("--worker", "needs_worker", is_flag=True, help="Also require a live worker on this host.")
@redis_option
def health_command(needs_worker: bool, redis_url: str | None) -> None:
    """Check that Redis answers and takes writes.

    Exits with 0 if so, and otherwise with 1 and the reason. It warns of settings that can lose results.

    \b
    Examples:
      fcq health
      fcq health --worker
    """
    with open_queue_briefly(redis_url, needs_redis=True) as queue:
        for hazard in queue.hazards():
            note(f"Warning: {hazard}.")
        if trouble := queue.trouble():
            raise click.ClickException(trouble)
        hosts = [sighting.worker.host for sighting in queue.workers() if sighting.is_alive]
    if needs_worker and socket.gethostname() not in hosts:
        raise click.ClickException(f"no worker on {socket.gethostname()} has been heard from lately")
    write(f"Healthy: Redis takes writes; {plural(len(hosts), 'worker')} alive.\n")


@click.command("metrics")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Serve them over HTTP on this port instead."
)
@click.option("--bind", metavar="ADDRESS", default="127.0.0.1", help="The address to serve on.")
@redis_option
def metrics_command(port: int | None, bind: str, redis_url: str | None) -> None:
    """Print the backlog, jobs and workers for Prometheus.

    \b
    Examples:
      fcq metrics
      fcq metrics --port 9464 --bind 0.0.0.0
    """
    from prometheus_client import CollectorRegistry, generate_latest, start_http_server  # slow to import

    from fcq.workers.metrics import QueueCollector

    open_queue = partial(open_queue_briefly, redis_url, needs_redis=True)
    with open_queue():  # a wrong URL is an error now; an outage later is only `fcq_up 0`
        registry = CollectorRegistry()
        registry.register(QueueCollector(open_queue))
    if port is None:
        write(generate_latest(registry).decode())
        return
    logging.basicConfig(format=LOG_FORMAT)
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())  # a container's first process needs this
    try:
        server, thread = start_http_server(port, bind, registry)
    except (OSError, UnicodeError) as error:
        raise click.ClickException(f"cannot serve on {bind} port {port}: {error}") from None
    note(f"Serving metrics at http://{bind}:{server.server_port}/metrics")
    while thread.is_alive():
        time.sleep(1)  # on Windows, Ctrl-C does not end a `join`


@click.command("stop")
def stop_command() -> None:
    """Stop the private server and the local workers now.

    They would otherwise exit after a minute idle. Jobs and results are kept, and `fcq results` goes on
    with an unfinished job.
    A shared server is never touched.

    \b
    Example:
      fcq stop
    """
    if lifecycle.stop(Home(), note):
        note("Stopped the private server and its workers. Jobs and results are kept.")
    else:
        note("The private server is not running.")
