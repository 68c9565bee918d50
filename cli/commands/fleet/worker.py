"""`fcq worker`: solve queued jobs until told to stop."""

import logging
import sys
from pathlib import Path

import click

from fcq.cli.options.redis_url import redis_option
from fcq.cli.sizes import parse_size
from fcq.cli.terminal.writing import note
from fcq.solver.model.errors import InputError
from fcq.workers.connection import choose_server
from fcq.workers.store.leases import LEASE_SECONDS
from fcq.workers.worker.logs import set_up_logging
from fcq.workers.worker.memory import MIB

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
    show_default=True,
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
    show_default=True,
    help="At info, a line for each job and each long search. Failures are errors.",
)
@redis_option
def command(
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
