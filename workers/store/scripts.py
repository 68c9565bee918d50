"""The Lua scripts, each of which reads or changes a job in one atomic step, and Redis's clock."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from redis import Redis

Name = Literal["publish", "claim", "renew", "commit", "steer", "rank", "status", "in_hand", "heartbeat"]


@cache
def _source(name: Name) -> str:
    folder = files("fcq.workers.store") / "lua"
    return "".join(folder.joinpath(f"{part}.lua").read_text(encoding="utf-8") for part in ("common", name))


def run(client: Redis, name: Name, keys: Sequence[str], args: Sequence[bytes | str | float]) -> Any:
    return client.register_script(_source(name))(keys, args)


def now(client: Redis) -> float:
    """Seconds since 1970."""
    seconds, microseconds = client.time()
    return seconds + microseconds / 1e6
