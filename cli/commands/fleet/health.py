"""`fcq health`: a probe."""

import socket

import click

from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.opening import open_queue_briefly
from fcq.cli.terminal.writing import note, plural, write


@click.command("health")
@click.option("--worker", "needs_worker", is_flag=True, help="Also require a live worker on this host.")
@redis_option
def command(needs_worker: bool, redis_url: str | None) -> None:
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
