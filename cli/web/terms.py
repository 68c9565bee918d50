"""What the service allows, and how the request in hand stands against that."""

import time
from contextvars import ContextVar
from dataclasses import dataclass

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from fcq.solver.model.settings import Limits

MAX_REQUEST_BYTES = 256 << 10
MAX_HEADER_BYTES = 64 << 10
ARRIVAL_SECONDS = 10  # for a whole request
DELIVERY_SECONDS = 60  # for its reply


@dataclass(frozen=True)
class Terms:
    caps: Limits  # on each request; `max_seconds` is never None
    backlog: int  # the requests that one process has in hand at once
    hosts: tuple[str, ...] = ()  # names for this machine, besides its own addresses
    origins: tuple[str, ...] = ()  # other sites whose pages may solve, hint and verify
    redis_url: str | None = None

    @property
    def seconds(self) -> float:
        return self.caps.max_seconds or 0.0


@dataclass
class Call:
    deadline: float
    is_abandoned: bool = False


current_call: ContextVar[Call] = ContextVar("current_call")


def seconds_left() -> float:
    return current_call.get().deadline - time.monotonic()


def check_client() -> None:
    """A poll for searches, which have their own limit on time."""
    if current_call.get().is_abandoned:
        raise ClientDisconnect


def check_time() -> None:
    """A poll for reading and replaying."""
    check_client()
    if seconds_left() < 0:
        raise HTTPException(413, "this takes longer to read and replay than this server allows")
