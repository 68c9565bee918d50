"""Listening, and running a process of the service on each core."""

import socket
from functools import partial

import uvicorn
from celery.utils.sysinfo import cpu_budget  # type: ignore[attr-defined]
from uvicorn.supervisors import Multiprocess

from fcq.cli.web.app import make_app
from fcq.cli.web.policy import Policy


def listen(address: str, port: int) -> socket.socket:
    """Raises OSError."""
    family, *_, place = socket.getaddrinfo(address, port, type=socket.SOCK_STREAM)[0]
    listener = socket.create_server(place, family=family)
    # Connections inherit this. Without it, a reply on a kept connection can wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(listener: socket.socket, policy: Policy, processes: int | None) -> None:
    """Until Ctrl-C or SIGTERM. A process that dies is replaced."""
    config = uvicorn.Config(
        partial(make_app, policy),
        factory=True,
        workers=processes or cpu_budget().count,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        access_log=False,
        log_level="warning",
        timeout_graceful_shutdown=int(policy.seconds) + 1,
        timeout_worker_healthcheck=60,
    )
    Multiprocess(config, [listener]).run()
