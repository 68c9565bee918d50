"""What the service allows."""

from dataclasses import dataclass

from fcq.solver.model.settings import Limits

MAX_REQUEST_BYTES = 256 << 10
BODY_SECONDS = 10  # for a request to arrive


@dataclass(frozen=True)
class Policy:
    caps: Limits  # on each request; `max_seconds` is never None
    backlog: int  # the requests that one process has in hand at once
    hosts: tuple[str, ...] = ()  # names for this machine, besides its own addresses
    origins: tuple[str, ...] = ()  # other sites whose pages may call the service
    redis_url: str | None = None

    @property
    def seconds(self) -> float:
        return self.caps.max_seconds or 0.0
