"""Work on many boards, spread over processes once that is worth it, with its results in the boards' order."""

import heapq
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeVar

from fcq.cli.terminal.progress import REDRAW_SECONDS, ProgressBar
from fcq.cli.terminal.writing import note

if TYPE_CHECKING:  # these are kept out of start-up
    from concurrent.futures import Future

    from fcq.cli.processes import Done, Processes

Item = TypeVar("Item")
Result = TypeVar("Result")
Tell = Callable[[str], None]  # a long search calls it often, with words for itself if it has any
Work = Callable[[Sequence[Item]], Iterator[tuple[int, Result]]]  # each result is of the next so many items

ALONE_SECONDS = 0.25  # work that ends sooner starts no process
SLICE_SECONDS = 0.2
MOST_ITEMS = 20_000  # of a slice
MOST_BYTES = 128 << 20  # of results that wait for an earlier one


class _Slice(NamedTuple):
    start: int  # its first item's place among all
    items: Sequence[Any]


class _LeaveError(Exception):
    """Ends a search here, so that another process can begin it again."""


def slices_of(items: Iterator[Item]) -> Callable[[int], Sequence[Item]]:
    return lambda size: list(islice(items, size))


class Pool(Generic[Item, Result]):
    """`make_work` must pickle. `take(size)` gives up to so many more items, and none at the end."""

    def __init__(
        self,
        make_work: Callable[[Tell], Work[Item, Result]],
        take: Callable[[int], Sequence[Item]],
        concurrency: int | None,
        bar: ProgressBar,
    ) -> None:
        self._make_work, self._take, self._concurrency, self._bar = make_work, take, concurrency, bar
        self._work = make_work(self._poll)
        self._size = 1  # of the next slice
        self._taken = self._given = self._left_here = self._held_bytes = 0
        self._waiting: list[_Slice] = []  # a heap
        self._running: dict[Future[Done], _Slice] = {}
        self._finished: dict[int, Done] = {}  # by their starts
        self._processes: Processes | None = None
        self._spreads_at: float | None = None if concurrency == 1 else time.monotonic() + ALONE_SECONDS
        self.done = 0  # items, whether or not their turn has come
        self.long_search = ""  # in words, while there is one
        bar.detail = lambda: self.long_search

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def results(self) -> Iterator[Result]:
        while self._running or self._has_more():
            if self._processes:
                self._collect(self._processes)
            else:
                yield from self._work_here()
            while self._given in self._finished:
                yield from self._release(self._given)

    def leftovers(self) -> Iterator[Result]:
        """After `results` was interrupted: all else that was done, in order but with gaps."""
        self._stop()
        for start in sorted(self._finished):
            yield from self._release(start)

    def _has_more(self) -> bool:
        if not self._waiting and (items := self._take(self._size)):
            self._waiting.append(_Slice(self._taken, items))
            self._taken += len(items)
        return bool(self._waiting)

    def _put_back(self, part: _Slice, done: int) -> None:
        if done < len(part.items):
            heapq.heappush(self._waiting, _Slice(part.start + done, part.items[done:]))

    def _pace(self, size: int, seconds: float) -> None:
        self._size = max(1, min(int(size * SLICE_SECONDS / (seconds + 1e-6)), 4 * size, MOST_ITEMS))

    def _work_here(self) -> Iterator[Result]:
        part, began = heapq.heappop(self._waiting), time.monotonic()
        self._left_here = len(part.items)
        with suppress(_LeaveError):
            for size, result in self._work(part.items):
                self._given, self._left_here, self.done = (
                    self._given + size,
                    self._left_here - size,
                    self.done + size,
                )
                yield result
                self._poll("")
        self._pace(self._given - part.start, time.monotonic() - began)
        self._put_back(part, self._given - part.start)

    def _poll(self, words: str) -> None:
        self.long_search = words
        self._bar.refresh()
        if self._spreads_at and time.monotonic() > self._spreads_at:
            self._spreads_at = None
            if self._left_here > 1 or self._has_more():
                from fcq.cli.processes import start_processes

                with suppress(OSError, NotImplementedError):  # a system with no semaphores, say
                    self._processes = start_processes(self._make_work, self._concurrency)
            if self._processes:
                raise _LeaveError

    def _collect(self, processes: "Processes") -> None:
        from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, wait

        try:
            # Each has a slice in hand and one to come. The slice whose turn it is never waits for room.
            while len(self._running) < 2 * processes.size and self._has_more():
                if self._held_bytes > MOST_BYTES and self._waiting[0].start != self._given:
                    break
                whole = self._waiting[0]
                part = _Slice(whole.start, whole.items[: self._size])
                self._running[processes.submit(part.items, 2 * SLICE_SECONDS)] = part
                self._put_back(heapq.heappop(self._waiting), len(part.items))
            for future in wait(self._running, REDRAW_SECONDS, FIRST_COMPLETED).done:
                self._keep(future.result(), self._running.pop(future))
        except (BrokenExecutor, OSError):
            note("Note: a process was killed or could not start, so the rest is done on one core.")
            self._stop()
        self.long_search = processes.long_search()
        self._bar.refresh()

    def _keep(self, done: "Done | None", part: _Slice) -> None:
        if done and done.size:
            self._finished[part.start] = done
            self._held_bytes += len(done.pickled)
            self.done += done.size
            self._pace(done.size, done.seconds)
        self._put_back(part, done.size if done else 0)

    def _release(self, start: int) -> list[Result]:
        done = self._finished.pop(start)
        self._given, self._held_bytes = start + done.size, self._held_bytes - len(done.pickled)
        return done.results

    def _stop(self) -> None:
        if self._processes:
            self._processes.stop()
            self._processes = None
        while self._running:
            future, part = self._running.popitem()
            self._keep(None if future.cancelled() or future.exception() else future.result(), part)
