"""`fcq worker`: solve queued jobs until told to stop."""

import logging
import sys

import click

from fcq.cli.queueing import redis_option
from fcq.cli.terminal import note
from fcq.workers.connection import choose_server
from fcq.workers.local_worker import LOG_FORMAT

MAX_CONCURRENCY = 1024


@click.command("worker")
@click.option(
    "--concurrency",
    type=click.IntRange(1, MAX_CONCURRENCY),
    metavar="N",
    help="How many boards to solve at once.  [default: one for each core]",
)
@redis_option
def command(concurrency: int | None, redis_url: str | None) -> None:
    """Solve the jobs on a shared server. Ctrl-C or SIGTERM hands unfinished work back.

    On one machine you need not run this: fcq starts its own workers.

    \b
    Example:
      FCQ_REDIS_URL=redis://queue.example.org fcq worker --concurrency 8
    """
    server = choose_server(redis_url, note)
    if not server.works_unattended:
        raise click.ClickException(
            "a worker needs FCQ_REDIS_URL, or redis-server on PATH; `fcq submit` works without either"
        )
    with server.address.explaining(), server.opened():
        from fcq.workers.app import Node  # Celery is slow to import, and `fcq --help` loads this module

        logging.basicConfig(format=LOG_FORMAT)
        logging.getLogger("fcq").setLevel(logging.INFO)
        status = Node(server.address, concurrency).run()
    sys.exit(status)
