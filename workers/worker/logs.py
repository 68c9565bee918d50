"""The one form of a log line, for workers and for the processes that run beside them."""

import logging

LOG_FORMAT = "%(asctime)s %(process)d %(message)s"


def set_up_logging(level: int | None = None) -> None:
    """`level` is that of fcq's own lines. Other libraries keep to warnings, unless it is for debugging."""
    logging.basicConfig(format=LOG_FORMAT)
    if level is not None:
        logging.getLogger("fcq").setLevel(level)
        logging.getLogger().setLevel(level if level == logging.DEBUG else max(level, logging.WARNING))
