"""`fcq serve`: hints over HTTP, and a page for players."""

import os
from ipaddress import ip_address

import click

from fcq.cli.flags import parse_size
from fcq.cli.options.queue import redis_option
from fcq.cli.options.solving import concurrency_option
from fcq.cli.terminal.writing import note
from fcq.solver.model.settings import Limits


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", default=8052, help="0 takes a free one.")
@click.option("--bind", metavar="ADDRESS", default="127.0.0.1", help="The address to serve on.")
@click.option("--allow-host", metavar="NAME", multiple=True, help="Answer to this name too.")
@click.option(
    "--allow-origin", metavar="URL", multiple=True, help="Let this site's pages solve, hint and verify."
)
@concurrency_option
@click.option(
    "--backlog",
    type=click.IntRange(1, 4096),
    metavar="N",
    default=64,
    help="The most requests that a process has in hand.",
)
@click.option("--max-seconds", type=float, metavar="S", default=5, help="The most time for a request.")
@click.option("--max-memory", metavar="SIZE", default="256MiB", help="The most for a search.")
@click.option("--max-states", type=int, metavar="N", help="The most positions for a search.")
@redis_option
def serve_command(
    port: int,
    bind: str,
    allow_host: tuple[str, ...],
    allow_origin: tuple[str, ...],
    concurrency: int | None,
    backlog: int,
    max_seconds: float,
    max_memory: str,
    max_states: int | None,
    redis_url: str | None,
) -> None:
    """Serve hints over HTTP, and a page for players.

    Solving needs no Redis. The page can also watch the queue, but never changes a job.

    \b
    Examples:
      fcq serve
      curl localhost:8052/api/hint --data '{"deal": 24}'
      fcq serve --bind 0.0.0.0 --allow-host cards.example --max-seconds 1
    """
    from fcq.cli.web import running  # slow to import, and `fcq --help` imports every command
    from fcq.cli.web.guard import host_name, origin_of
    from fcq.cli.web.terms import Terms
    from fcq.workers.store.address import URL_VARIABLE, Address

    caps = Limits(max_states=max_states, max_seconds=max_seconds, max_memory=parse_size(max_memory))
    if url := redis_url or os.environ.get(URL_VARIABLE):
        Address(url)  # a mistyped one is an error now
    hosts, origins = tuple(map(host_name, allow_host)), tuple(map(origin_of, allow_origin))
    try:
        listener = running.listen(bind, port)
    except (OSError, UnicodeError) as error:
        raise click.ClickException(f"cannot serve on {bind} port {port}: {error}") from None
    address, port = listener.getsockname()[:2]
    if not ip_address(address).is_loopback:
        note("Warning: there is no password, so anyone who can reach the service can use it and read jobs.")
    note(f"Serving at http://{f'[{address}]' if ':' in address else address}:{port}/ until Ctrl-C.")
    running.run(listener, Terms(caps, backlog, (bind.lower(), *hosts), origins, url), concurrency)
