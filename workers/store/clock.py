"""The server's clock, the only one that every machine shares."""

from redis import Redis


def now(client: Redis) -> float:
    """Seconds since 1970."""
    seconds, microseconds = client.time()
    return seconds + microseconds / 1e6
