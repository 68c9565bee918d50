"""The processes of a command's pool. They share the machine's memory as a worker's slots do."""

import ctypes
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from multiprocessing import resource_tracker
from multiprocessing.sharedctypes import RawArray, RawValue, Synchronized
from typing import Any, NamedTuple

from fcq.solver.machine import CrowdedError, PoolMemory, pool_size, usable_cores, usable_memory

Work = Callable[[Sequence[Any]], Iterator[tuple[int, Any]]]
MakeWork = Callable[[Callable[[str], None]], Work]
WORDS_BYTES = 1024
WAIT_SECONDS = 0.1

if sys.platform == "win32":
    from fcq.cli.terminal import windows

    ignoring_ctrl_c = windows.ignoring_ctrl_c
    MOST_PROCESSES = 61  # that Python can wait for there
else:
    MOST_PROCESSES = sys.maxsize

    @contextmanager
    def ignoring_ctrl_c() -> Iterator[None]:
        """A process that is started meanwhile inherits that."""
        resource_tracker.ensure_running()  # which would lift the block, if it started later
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


class Done(NamedTuple):
    """What a process did of a slice, from the front."""

    size: int
    seconds: float
    pickled: bytes  # the results wait so, to be small and to have a size

    @property
    def results(self) -> list[Any]:
        return list(pickle.loads(self.pickled))


class _Shared(NamedTuple):
    memory: PoolMemory
    started: "Synchronized[int]"  # how many processes have
    is_stopping: ctypes.c_bool
    words: list["ctypes.Array[ctypes.c_char]"]  # for each one's long search


class Processes:
    def __init__(self, make_work: MakeWork, size: int, memory: int) -> None:
        context = multiprocessing.get_context("spawn")  # the only way that every system has
        self.size = size
        self._shared = _Shared(
            PoolMemory(memory, RawArray(ctypes.c_int64, size)),
            context.Value("i", 0),
            RawValue(ctypes.c_bool),
            [RawArray(ctypes.c_char, WORDS_BYTES) for _ in range(size)],
        )
        self._executor = ProcessPoolExecutor(size, context, _begin, (make_work, self._shared))

    def submit(self, items: Sequence[Any], seconds: float) -> Future[Done]:
        """No item but the first is begun after so many seconds."""
        # A new process must not hear Ctrl-C before it can ignore it. On Windows, nor does this one.
        with ignoring_ctrl_c() if self._shared.started.value < self.size else nullcontext():
            return self._executor.submit(_do, items, seconds)

    def long_search(self) -> str:
        return next((words.value for words in self._shared.words if words.value), b"").decode(errors="ignore")

    def stop(self) -> None:
        """Each gives back what it has done of its slice."""
        self._shared.is_stopping.value = True
        self._executor.shutdown(cancel_futures=True)


def start_processes(make_work: MakeWork, concurrency: int | None) -> Processes | None:
    """None if the machine has room for only one."""
    memory = usable_memory()
    size = pool_size(min(concurrency or usable_cores(), MOST_PROCESSES), memory)
    return Processes(make_work, size, memory) if size > 1 else None


def end_with_the_command() -> None:
    """For a process that a command has started, in case that is killed."""

    def watch() -> None:
        if command := multiprocessing.parent_process():
            command.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


class _StoppingError(Exception):
    pass


class _Process:
    def __init__(self, make_work: MakeWork, shared: _Shared) -> None:
        with shared.started.get_lock():
            number, shared.started.value = shared.started.value, shared.started.value + 1
        self._shared, self._words, self._work = shared, shared.words[number], make_work(self._poll)
        shared.memory.enter(number)

    def do(self, items: Sequence[Any], seconds: float) -> Done:
        while not (self._shared.memory.has_room() or self._shared.is_stopping.value):
            time.sleep(WAIT_SECONDS)
        began, done, results = time.monotonic(), 0, []
        with suppress(CrowdedError, _StoppingError):  # the pool takes back what is left
            for size, result in () if self._shared.is_stopping.value else self._work(items):
                done += size
                results.append(result)
                self._words.value = b""
                if time.monotonic() > began + seconds or self._shared.is_stopping.value:
                    break
        self._words.value = b""
        self._shared.memory.release()
        return Done(done, time.monotonic() - began, pickle.dumps(results))

    def _poll(self, words: str) -> None:
        if self._shared.is_stopping.value:
            raise _StoppingError
        self._words.value = words.encode(errors="replace")[: WORDS_BYTES - 1]
        self._shared.memory.report()


_this: list[_Process] = []


def _begin(make_work: MakeWork, shared: _Shared) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command says when to stop
    end_with_the_command()
    _this.append(_Process(make_work, shared))


def _do(items: Sequence[Any], seconds: float) -> Done:
    return _this[0].do(items, seconds)
