"""Why Redis refused or did not answer, with the cure."""

from typing import Literal

import redis

from fcq.workers.store.address import Address

Cause = Literal["password", "loading", "absent", "memory", "disk", "replica", "other"]


def cause_of(error: Exception) -> Cause:
    # Told by the text, since Redis 6 wraps a script's errors in one of its own.
    marks: dict[Cause, str] = {
        "memory": "> 'maxmemory'",
        "disk": "MISCONF",
        "replica": "read only replica",
    }
    if isinstance(error, redis.AuthenticationError):
        return "password"
    if isinstance(error, redis.BusyLoadingError):
        return "loading"
    if isinstance(error, redis.ConnectionError | redis.TimeoutError):
        return "absent"
    return next((cause for cause, mark in marks.items() if mark in str(error)), "other")


def explain(error: Exception, address: Address) -> str:
    server = f"Redis at {address}"
    return {
        "password": f"{server} wants a different user name or password",
        "loading": f"{server} is loading its data; try again in a moment",
        "absent": f"cannot reach {server}: {getattr(error.__context__, 'strerror', None) or error}",
        "memory": f"{server} is full; raise its maxmemory, or export and delete a job",
        "disk": disk_is_full(address),
        "replica": f"{server} is a read-only replica; the address must lead to the primary",
        "other": f"{server} refused a command: {error}",
    }[cause_of(error)]


def disk_is_full(address: Address) -> str:
    return (
        f"Redis at {address} cannot write to its disk, which is most likely full; "
        "free some space there, and it goes on by itself"
    )
