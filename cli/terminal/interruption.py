"""Ctrl-C or SIGTERM that stops the work at once but lets the report end properly."""

import signal
import threading
import time
from collections.abc import Iterable, Iterator
from typing import Any, Self, TypeVar

Item = TypeVar("Item")
ECHO_SECONDS = 1  # `timeout` signals both the process and its group
_DEFAULTS: dict[int, Any] = {signal.SIGINT: signal.default_int_handler, signal.SIGTERM: signal.SIG_DFL}


class Terminated(KeyboardInterrupt):
    """SIGTERM."""


class Interruption:
    """In this context, a first signal only ends `until`, and is raised on leaving. A second ends all."""

    def __init__(self) -> None:
        self._stop: KeyboardInterrupt | None = None
        self._stopped, self._working = 0.0, False
        is_main = threading.current_thread() is threading.main_thread()
        self._ours = [
            number for number, usual in _DEFAULTS.items() if is_main and signal.getsignal(number) is usual
        ]

    def __enter__(self) -> Self:
        for number in self._ours:
            signal.signal(number, self._handle)
        return self

    def __exit__(self, *_: object) -> None:
        for number in self._ours:
            is_ending = number == signal.SIGTERM and isinstance(self._stop, Terminated)
            signal.signal(number, self._handle if is_ending else _DEFAULTS[number])
        if self._stop:
            raise self._stop

    def until(self, work: Iterable[Item]) -> Iterator[Item]:
        """The items of `work` up to a signal, which is raised inside `work` if that is running."""
        try:
            self._working = True
            if self._stop:
                return
            for item in work:
                self._working = False
                yield item
                self._working = True
                if self._stop:
                    return
        except KeyboardInterrupt as stop:
            self._stop = stop
        finally:
            self._working = False

    def _handle(self, number: int, _frame: object) -> None:
        is_second = self._stop is not None
        if is_second and number == signal.SIGTERM and time.monotonic() - self._stopped < ECHO_SECONDS:
            return
        self._stop, self._stopped = (
            Terminated() if number == signal.SIGTERM else KeyboardInterrupt(),
            time.monotonic(),
        )
        if self._working or is_second:
            raise self._stop
