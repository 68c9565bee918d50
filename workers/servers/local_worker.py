"""A worker that belongs to another process of fcq, and ends when that process does, however it ends."""

import os
import signal
import subprocess
import sys

from fcq.workers.servers.home import Home
from fcq.workers.store.address import URL_VARIABLE, Address

STOP_SECONDS = 15
PROGRAM = "fcq.workers.worker.local_main"  # not imported: the owner has no use for Celery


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
                [sys.executable, "-P", "-m", PROGRAM],
                env=os.environ | {URL_VARIABLE: self._address.url},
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
