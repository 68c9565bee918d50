"""What the queue's benchmarks share: a Redis of their own, and workers on it."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import psutil
from measuring import FCQ, run

from fcq.workers.store.address import Address


class Redis:
    """A server with an append-only file, as in deploy/. `prefix` goes before its command."""

    def __init__(self, folder: Path, flags: Sequence[str] = (), prefix: Sequence[str] = ()) -> None:
        self.address = Address.of_socket(folder / "redis.sock")
        self.folder = folder
        self._command = [*prefix, "redis-server", "--dir", str(folder), "--unixsocket", "redis.sock"]
        self._command += ["--port", "0", "--save", "", "--appendonly", "yes", *flags]
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        while not self.address.answers():
            if self.process.poll() is not None:
                sys.exit("redis-server did not start")
            time.sleep(0.05)

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


@contextmanager
def own_redis(
    flags: Sequence[str] = (), prefix: Sequence[str] = (), disk: str | None = None
) -> Iterator[Redis]:
    """Also names it in FCQ_REDIS_URL. Its data goes somewhere under `disk`."""
    with tempfile.TemporaryDirectory(prefix="fcq-", dir=disk) as folder:
        redis = Redis(Path(folder), flags, prefix)
        os.environ["FCQ_REDIS_URL"] = redis.address.url
        try:
            yield redis
        finally:
            redis.kill()


@contextmanager
def workers(count: int, concurrency: int) -> Iterator[list[subprocess.Popen[bytes]]]:
    """Workers that have sent a heartbeat."""
    command = [FCQ, "worker", "--concurrency", str(concurrency)]
    started = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(count)]
    try:
        while f" {count} worker" not in run(FCQ, "health").output:
            time.sleep(0.2)
        yield started
    finally:
        for worker in started:
            worker.terminate()
            worker.wait()


def cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)
