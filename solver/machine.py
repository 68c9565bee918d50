"""The cores and the memory that may be used here, and how the searches of a pool share that memory.

Few searches come near their job's limit, so nothing is set aside for them. Each one reports its size as it
runs, and when memory is short all but the largest give way.
"""

import ctypes
from contextlib import suppress
from pathlib import Path, PurePosixPath

import psutil

MIB = 1 << 20
MAIN_BYTES = 100 * MIB  # Python and Celery
CHILD_BYTES = 60 * MIB  # a chunk's outcomes, and what a search can add between two reports
SMALL_BYTES = 32 * MIB  # a search below this never gives way
SPARE_BYTES = 256 * MIB  # memory is short when the whole machine has less than this to give
SLOT_BYTES = 512 * MIB  # a pool has no more children than it has of these


class CrowdedError(Exception):
    """This search should give way to a larger one, and start again later."""


def _resident_bytes() -> int:
    return psutil.Process().memory_info().rss


class PoolMemory:
    """Handed to each child of a pool. `total` is what all their searches together may use."""

    def __init__(self, memory: int, sizes: "list[int] | ctypes.Array[ctypes.c_int64]") -> None:
        """`sizes` has a zero for each child, in memory that they share."""
        self.total = max(memory - MAIN_BYTES - len(sizes) * CHILD_BYTES, SMALL_BYTES)
        self._sizes = sizes
        self._wanted = 0
        self.enter(0)

    def enter(self, child: int) -> None:
        """Called in each new child, which may be taking the place of one that was killed."""
        self._child, self._idle_size = child, _resident_bytes()
        self.release()

    def report(self) -> None:
        """Raises CrowdedError; or MemoryError, when other programs have left no room even for one search."""
        size = self._sizes[self._child] = max(_resident_bytes() - self._idle_size, 0)
        if size < SMALL_BYTES:
            return
        is_machine_full = psutil.virtual_memory().available < SPARE_BYTES
        if is_machine_full or sum(self._sizes) > self.total:
            if size < max(self._sizes):
                self._wanted = 2 * size
                raise CrowdedError
            if is_machine_full and sum(each >= SMALL_BYTES for each in self._sizes) == 1:
                raise MemoryError

    def release(self) -> bool:
        """Called after each chunk. Returns whether it had a large search."""
        size, self._sizes[self._child] = self._sizes[self._child], 0
        return size >= SMALL_BYTES

    def has_room(self) -> bool:
        """Whether a search that gave way would now get further."""
        if self._wanted and max(self._sizes) >= SMALL_BYTES:
            free = min(self.total - sum(self._sizes), psutil.virtual_memory().available - SPARE_BYTES)
            if free < self._wanted:
                return False
        self._wanted = 0
        return True


def usable_memory(root: Path = Path("/")) -> int:
    """The machine's memory, or the least limit on this process's control group and those above it."""
    limits = [psutil.virtual_memory().total]
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            if controllers not in ("", "memory"):  # cgroup v2, and v1
                continue
            name = "memory.limit_in_bytes" if controllers else "memory.max"
            path = PurePosixPath(group.lstrip("/"))
            for folder in (path, *path.parents):
                with suppress(OSError, ValueError):  # no such group in a container, or "max"
                    limits.append(int((root / "sys/fs/cgroup" / controllers / folder / name).read_text()))
    return int(min(limits))


def pool_size(cores: int, memory: int) -> int:
    return max(1, min(cores, memory // SLOT_BYTES))


def usable_cores() -> int:
    """Those that this process may run on, or its control group's quota."""
    from celery.utils.sysinfo import cpu_budget  # type: ignore[attr-defined]  # slow to import

    return int(cpu_budget().count)
