"""The one form of a log line, for workers and for the processes that run beside them."""

import logging

LOG_FORMAT = "%(asctime)s %(process)d %(message)s"


def set_up_logging() -> None:
    logging.basicConfig(format=LOG_FORMAT)
