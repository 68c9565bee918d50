"""`fcq drain`: let workers finish what they hold, and exit."""

import socket
from fnmatch import fnmatchcase

import click
import psutil

from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.opening import open_queue_briefly
from fcq.cli.terminal.writing import note
from fcq.solver.model.errors import InputError
from fcq.workers.store.heartbeats import Worker


@click.command("drain")
@click.argument("names", metavar="[WORKER]...", nargs=-1)
@click.option("--wait", is_flag=True, help="Return once they have exited; fail if one goes silent.")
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
