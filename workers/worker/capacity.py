"""How much memory a worker may use, and how large a pool that allows."""

from contextlib import suppress
from pathlib import Path, PurePosixPath

import psutil

from fcq.workers.worker.memory import MIB

SLOT_BYTES = 512 * MIB  # a pool has no more children than it has of these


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
