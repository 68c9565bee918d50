"""The private server's append-only file (AOF): who may open it, who wrote it, and why it will not load."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from fcq.solver.files import lock
from fcq.workers.servers.home import Home
from fcq.workers.servers.programs import Program, Release

NAME = "appendonly.aof"
FOLDER = "appendonlydir"  # from Redis 7 on, the file is in parts, kept here
FIRST_WITH_PARTS = (7, 0)
CHECKSUM_BYTES = 8  # a snapshot ends in a checksum, which may end in zeros of its own
_WRITER = re.compile(rb"(redis|valkey)-ver.([0-9.]+)", re.DOTALL)


@contextmanager
def locked(home: Home) -> Iterator[int | None]:
    """A descriptor that holds the data's lock, or None if a server has it.

    A server that inherits the descriptor keeps the lock for as long as it lives, whoever else is killed.
    """
    descriptor = os.open(home.data, os.O_RDONLY)
    try:
        lock(descriptor, waits=False)
    except BlockingIOError:
        is_ours = False
    else:
        is_ours = True
    try:
        yield descriptor if is_ours else None
    finally:
        os.close(descriptor)


def may_open(home: Home, release: Release) -> bool:
    """An older Redis would not see a file in parts, and would start a second, empty one."""
    return release.version >= FIRST_WITH_PARTS or not (home.data / FOLDER).exists()


def drop_trailing_zeros(home: Home) -> bool:
    """A power cut can leave zeros where the last writes never landed. Returns whether there were any."""
    last = max(_parts(home), key=lambda path: path.stat().st_mtime_ns, default=None)
    if last is None:
        return False
    with last.open("r+b") as file:
        size = end = file.seek(0, os.SEEK_END)
        while end:
            start = file.seek(max(end - (1 << 20), 0))
            end = start + len(file.read(end - start).rstrip(b"\0"))
            if end > start:
                break
        if size - end <= CHECKSUM_BYTES and last.suffixes[-2:] != [".incr", ".aof"]:
            return False
        file.truncate(end)
    return end < size


def why_unloadable(home: Home, programs: Sequence[Program]) -> str:
    """The likeliest reason that none of the programs started, and the way out."""
    with locked(home) as descriptor:
        if descriptor is None:
            return f"another server has {home.data} open; end it first"
    aside = f"to start with no jobs, move {home.data} aside"
    releases = [program.release for program in programs]
    if not releases:
        return f"{home.log} says why"
    if not any(may_open(home, release) for release in releases):
        return f"its data needs Redis 7 or later, or Valkey; install one, or, {aside}"
    writer = _writer(home)
    if writer and not any(each.product == writer.product and each >= writer for each in releases):
        return f"its data was written by {writer}; put that on PATH again, or, {aside}"
    manifest = home.data / FOLDER / f"{NAME}.manifest"
    target = shlex.quote(str(manifest if manifest.exists() else home.data / NAME))
    check = f"{releases[0].product.lower()}-check-aof --fix {target}"
    return f"{home.log} says why. If the data is damaged, copy it and run `{check}`, or, {aside}"


def _parts(home: Home) -> list[Path]:
    """Redis 7 moves a file of Redis 6 into the folder under its old name."""
    found = [*(home.data / FOLDER).glob(f"{NAME}*"), *home.data.glob(NAME)]
    return [path for path in found if path.suffix != ".manifest"]


def _writer(home: Home) -> Release | None:
    """Only a snapshot names its writer, and only a snapshot is bound to one. fcq has none written."""
    for path in _parts(home):
        with path.open("rb") as file:
            head = file.read(200)
        if head.startswith((b"REDIS", b"VALKEY")) and (found := _WRITER.search(head)):
            return Release.of(found[1].decode(), found[2].decode())
    return None
