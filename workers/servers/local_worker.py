"""A worker that belongs to another process of fcq, and ends when that process does, however it ends."""

import logging
import os
import signal
import subprocess
import sys
import threading

from fcq.workers.servers.home import Home
from fcq.workers.store.address import Address

STOP_SECONDS = 15
LOG_FORMAT = "%(asctime)s %(process)d %(message)s"


class LocalWorker:
    def __init__(self, address: Address, home: Home) -> None:
        self._address, self._home = address, home
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def has_died(self) -> bool:
        return self._process is not None and self._process.poll() is not None

    def start(self) -> None:
        """Start the worker, unless it is running."""
        if self._process and not self.has_died:
            return
        self.stop()
        with self._home.log.open("ab") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                env=os.environ | {"FCQ_REDIS_URL": self._address.url},
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                start_new_session=True,  # Ctrl-C is for the owner, which then stops things in order
            )

    def stop(self) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        try:
            process.communicate(timeout=STOP_SECONDS)  # closes its standard input
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _stop_when_input_ends() -> None:
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


def main() -> int:
    from fcq.workers.worker.celery_worker import (
        Node,  # the owner imports this module too, and has no use for Celery
    )

    logging.basicConfig(format=LOG_FORMAT)
    threading.Thread(target=_stop_when_input_ends, daemon=True).start()
    return Node(Address(os.environ["FCQ_REDIS_URL"])).run()


if __name__ == "__main__":
    sys.exit(main())
