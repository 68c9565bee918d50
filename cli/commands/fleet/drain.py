"""`fcq drain`: let workers finish what they hold, and exit."""

import socket
import time
from fnmatch import fnmatchcase

import click

from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.opening import open_queue_briefly
from fcq.cli.terminal.writing import note
from fcq.solver.model.errors import InputError
from fcq.workers.store.heartbeats import Worker

POLL_SECONDS = 0.25


@click.command("drain")
@click.argument("names", metavar="[WORKER]...", nargs=-1)
@click.option("--wait", is_flag=True, help="Return only once they have exited.")
@redis_option
def command(names: tuple[str, ...], wait: bool, redis_url: str | None) -> None:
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

        def alive() -> list[Worker]:
            return [heartbeat.worker for heartbeat in queue.workers() if heartbeat.is_alive]

        chosen = _chosen(alive(), names or (socket.gethostname(),))
        for worker in chosen:
            queue.drain(worker)
            note(f"Worker {worker.name} will exit when it has finished what it holds.")
        while wait and not set(chosen).isdisjoint(alive()):
            time.sleep(POLL_SECONDS)


def _chosen(workers: list[Worker], names: tuple[str, ...]) -> list[Worker]:
    chosen = []
    for name in names:
        matching = [each for each in workers if fnmatchcase(each.host, name) or fnmatchcase(each.name, name)]
        if not matching:
            raise InputError(f"no live worker is named {name!r}; `fcq status` lists them")
        chosen += matching
    return list(dict.fromkeys(chosen))
