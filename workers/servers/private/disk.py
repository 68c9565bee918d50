"""The private server's disk: a reserve of space, refusing work when it is full, and giving space back.

Redis frees the disk of a deleted job only by rewriting its append-only file, which takes room for a second
copy. So a reserve as large as that file is held, and the disk counts as full when the reserve cannot keep up.
Redis is then told that it has no memory, in which state it still lets jobs be read, stopped and deleted.
"""

import math
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from redis import Redis, ResponseError

from fcq.workers.servers.home import Home

SPARE_BYTES = 256 << 10  # the reserve's excess over the file, for commands on a full disk
SLICE_BYTES = 32 << 10  # what one such command is given
KEPT_BYTES = 4 * SLICE_BYTES
LEAST_FREE_BYTES = 128 << 10
GROWTH_BYTES = 16 << 20  # at a time, so that the supervisor stays quick to answer
REWRITE_INTERVAL_SECONDS = 60  # between the rewrites that a full disk starts by itself


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def is_rewriting(persistence: dict[str, Any]) -> bool:
    return bool(persistence["aof_rewrite_in_progress"] or persistence["aof_rewrite_scheduled"])


class Reserve:
    """A file that only takes up space."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def hold(self, wanted: int) -> bool:
        """Bring it nearer to this size. Returns False if the disk has too little room for all of that."""
        if self._size() > wanted:
            os.truncate(self._path, wanted)
        missing, room = wanted - self._size(), free_bytes(self._path.parent) - LEAST_FREE_BYTES
        growth = max(min(missing, room, GROWTH_BYTES), 0)
        try:
            with self._path.open("ab") as file:
                file.write(os.urandom(growth))  # zeros take no room on some file systems
        except OSError:  # a quota, or somebody was quicker
            return False
        return missing <= room

    def make_room(self, wanted: int) -> None:
        """Shrink until the disk has this much free. A little stays, as others may take what is freed."""
        lacking = min(wanted - free_bytes(self._path.parent), self._size() - KEPT_BYTES)
        if lacking > 0:
            self.release(lacking)

    def release(self, amount: int) -> None:
        if size := self._size():
            os.truncate(self._path, max(size - amount, 0))

    def _size(self) -> int:
        return self._path.stat().st_size if self._path.exists() else 0


class DiskWatch:
    """The supervisor calls `check` several times a second."""

    def __init__(self, home: Home, client: Redis) -> None:
        self._home, self._client = home, client
        self._reserve = Reserve(home.reserve)
        self.is_full: bool | None = None
        self._rewritten_size, self._rewritten_at = 0, -math.inf
        self._released_at = -math.inf
        if home.rewriting.exists():  # the last supervisor did not see it through
            home.rewriting.replace(home.rewrite_request)

    def check(self) -> None:
        persistence = self._client.info("persistence")
        size = persistence["aof_current_size"]
        if persistence["aof_last_write_status"] != "ok":
            self._set_full(True)
            self._unblock(persistence["aof_buffer_length"])
        elif is_rewriting(persistence):
            self._reserve.make_room(size + SLICE_BYTES)
        elif self._home.rewrite_request.exists() or self._may_hold_waste(size):
            self._rewrite(size)
        else:
            self._set_full(not self._reserve.hold(size + SPARE_BYTES))
            if self._home.rewriting.exists():
                self._rewritten_size = size
                self._home.rewriting.unlink()

    def _unblock(self, unwritten: int) -> None:
        """Redis tries the write again each second."""
        if time.monotonic() - self._released_at > 1.5:
            self._released_at = time.monotonic()
            self._reserve.release(unwritten + SLICE_BYTES)

    def _may_hold_waste(self, size: int) -> bool:
        is_due = time.monotonic() - self._rewritten_at > REWRITE_INTERVAL_SECONDS
        return bool(self.is_full) and is_due and size != self._rewritten_size

    def _rewrite(self, size: int) -> None:
        self._reserve.make_room(size + SLICE_BYTES)
        self._rewritten_at = time.monotonic()
        with suppress(OSError):  # not even room for an empty file
            self._home.rewrite_request.touch()
            self._home.rewrite_request.replace(self._home.rewriting)
        with suppress(ResponseError):  # INFO tells of the failure
            self._client.bgrewriteaof()

    def _set_full(self, is_full: bool) -> None:
        if is_full != self.is_full:
            self._client.config_set("maxmemory", int(is_full))
            self.is_full = is_full
