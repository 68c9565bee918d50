"""`fcq metrics`: figures for Prometheus."""

import logging
import signal
import sys
from functools import partial

import click

from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.opening import open_queue_briefly
from fcq.cli.terminal.writing import note, write
from fcq.workers.worker.logs import LOG_FORMAT


@click.command("metrics")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Serve them over HTTP on this port instead."
)
@click.option(
    "--bind", metavar="ADDRESS", default="127.0.0.1", show_default=True, help="The address to serve on."
)
@redis_option
def command(port: int | None, bind: str, redis_url: str | None) -> None:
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
    thread.join()
