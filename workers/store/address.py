"""Where Redis is, and why it refused or did not answer."""

import re
import socket
import ssl
import sys
from pathlib import Path
from typing import Any, Literal
from urllib.parse import parse_qsl, quote, unquote, urlsplit

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from fcq.solver.model.errors import InputError
from fcq.workers.store import keys

URL_VARIABLE = "FCQ_REDIS_URL"
CONNECT_SECONDS = 3
REPLY_SECONDS = 30
OPTIONS = {"redis": {"db"}, "rediss": {"db", "ssl_ca_certs", "ssl_certfile", "ssl_keyfile"}, "unix": {"db"}}
# Never quotes the URL: when it is malformed, nobody can tell which part is the password.
BAD_URL = (
    "the Redis URL must look like redis://[[USER]:PASSWORD@]HOST[:PORT][/DB], rediss://... or unix:///PATH, "
    "with any / ? # or @ in the password percent-encoded"
)


class Address:
    """A Redis URL. `str(address)` leaves out the user and password. Raises InputError for a bad URL."""

    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            port = parts.port or 6379
        except ValueError:
            raise InputError(BAD_URL) from None
        options = dict(parse_qsl(parts.query))
        login, at, host = parts.netloc.rpartition("@")
        if parts.scheme == "unix":
            well_formed = parts.path.startswith("/") and not host
            self._place = parts.path
            database = options.pop("db", "0")
        else:
            well_formed = parts.scheme in OPTIONS and bool(parts.hostname)
            self._place = host if parts.port else f"{host.removesuffix(':')}:{port}"
            database = options.pop("db", parts.path.removeprefix("/") or "0")
        stray_login = "#" in url or "@" in parts.path + parts.query
        if not well_formed or stray_login or not re.fullmatch("[0-9]{1,9}", database):
            raise InputError(BAD_URL)
        if options.keys() - OPTIONS[parts.scheme]:
            known = ", ".join(sorted(OPTIONS[parts.scheme]))
            raise InputError(f"a {parts.scheme}:// URL takes only these options: {known}")
        if parts.scheme == "unix" and not hasattr(socket, "AF_UNIX"):
            raise InputError("this system has no unix:// sockets; give a redis:// URL")
        self.url = url
        self._scheme, self._database, self._options = parts.scheme, int(database), options
        self._login = ":".join(quote(unquote(part), safe="") for part in login.split(":", 1)) + at

    @classmethod
    def of_socket(cls, path: Path) -> "Address":
        return cls(f"unix://{quote(bytes(path))}")

    def __str__(self) -> str:
        return f"{self._scheme}://{self._place}"

    def client(self, reply_seconds: float = REPLY_SECONDS, name: str | None = None) -> redis.Redis:
        # Wine, and Windows before 2017, refuse redis-py's timings for keeping a connection alive.
        options: dict[str, Any] = {"socket_keepalive_options": {}} if sys.platform == "win32" else {}
        return redis.Redis.from_url(
            self.url,
            **options,
            protocol=2,
            client_name=name,
            socket_connect_timeout=CONNECT_SECONDS,
            socket_timeout=reply_seconds,
            retry=Retry(NoBackoff(), 0),  # commands fail fast; workers back off by themselves
        )

    def check(self) -> None:
        """Raise RedisError, within seconds, unless the server answers."""
        with self.client(CONNECT_SECONDS) as client:
            client.exists(keys.PROBE)  # not PING, which a server with a full disk refuses

    def answers(self) -> bool:
        return self._fault() is None

    def is_loading(self) -> bool:
        return isinstance(self._fault(), redis.BusyLoadingError)

    def _fault(self) -> redis.RedisError | None:
        try:
            self.check()
        except redis.RedisError as error:
            return error
        return None

    def celery_settings(self) -> dict[str, Any]:
        if self._scheme == "unix":
            return {"broker_url": f"redis+socket://{self._login}{self._place}?virtual_host={self._database}"}
        settings: dict[str, Any] = {
            "broker_url": f"{self._scheme}://{self._login}{self._place}/{self._database}"
        }
        if self._scheme == "rediss":  # left alone, kombu checks no certificate
            checks = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
            settings["broker_use_ssl"] = self._options | checks
        return settings


Cause = Literal["password", "loading", "absent", "memory", "disk", "replica", "other"]


def cause_of(error: Exception) -> Cause:
    # Told by the text, since Redis 6 wraps a script's errors in one of its own.
    marks: dict[Cause, str] = {"memory": "> 'maxmemory'", "disk": "MISCONF", "replica": "read only replica"}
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
