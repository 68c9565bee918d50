"""Ctrl-C that stops the work at once but lets the report end properly."""

import signal
import threading
from collections.abc import Iterable, Iterator
from typing import Self, TypeVar

Item = TypeVar("Item")


class Interruption:
    """In this context, a first Ctrl-C only ends `until`, and is raised on leaving. A second ends all."""

    def __init__(self) -> None:
        self._happened = self._working = False
        self._is_ours = (
            threading.current_thread() is threading.main_thread()
            and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        )

    def __enter__(self) -> Self:
        if self._is_ours:
            signal.signal(signal.SIGINT, self._handle)
        return self

    def __exit__(self, *_: object) -> None:
        if self._is_ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        if self._happened:
            raise KeyboardInterrupt

    def until(self, work: Iterable[Item]) -> Iterator[Item]:
        """The items of `work` up to a Ctrl-C, which is raised inside `work` if that is running."""
        try:
            self._working = True
            if self._happened:
                return
            for item in work:
                self._working = False
                yield item
                self._working = True
                if self._happened:
                    return
        except KeyboardInterrupt:
            self._happened = True
        finally:
            self._working = False

    def _handle(self, *_: object) -> None:
        if self._working or self._happened:
            raise KeyboardInterrupt
        self._happened = True
