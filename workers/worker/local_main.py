"""The program of a local worker. It stops when its standard input ends, as it does when its owner dies."""

import os
import signal
import sys
import threading

from fcq.workers.store.address import URL_VARIABLE, Address
from fcq.workers.worker.celery_worker import CeleryWorker
from fcq.workers.worker.logs import set_up_logging


def _stop_when_input_ends() -> None:
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    set_up_logging()
    threading.Thread(target=_stop_when_input_ends, daemon=True).start()
    sys.exit(CeleryWorker(Address(os.environ[URL_VARIABLE])).run())
