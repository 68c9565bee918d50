"""The releases of Redis and Valkey that fcq supports, and those that this machine has."""

import os
import re
import shutil
import subprocess
from typing import NamedTuple

PROGRAMS = ("redis-server", "valkey-server")
OLDEST = (6, 2)  # Celery's Redis transport needs it. Valkey's numbers go on from Redis 7.2.
SUPPORTED = "Redis 6.2 or later, or Valkey"
VERSION_SECONDS = 10


class Release(NamedTuple):
    product: str
    version: tuple[int, ...]

    @classmethod
    def of(cls, product: str, version: str) -> "Release":
        return cls(product.capitalize(), tuple(map(int, re.findall("[0-9]+", version)[:3])))

    @property
    def is_supported(self) -> bool:
        return self.version >= OLDEST

    def __str__(self) -> str:
        return f"{self.product} {'.'.join(map(str, self.version))}"


class Program(NamedTuple):
    path: str
    release: Release


def installed() -> list[Program]:
    """Each release on PATH once, in the order of PATH, however old."""
    paths = (shutil.which(name, path=folder) for folder in os.get_exec_path() for name in PROGRAMS)
    distinct: dict[str, str] = {}
    for path in filter(None, paths):
        distinct.setdefault(os.path.realpath(path), path)
    return [Program(path, release) for path in distinct.values() if (release := _release_of(path))]


def supported() -> list[Program]:
    return [program for program in installed() if program.release.is_supported]


def _release_of(path: str) -> Release | None:
    try:
        banner = subprocess.run([path, "--version"], capture_output=True, timeout=VERSION_SECONDS).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.search(rb"(Redis )?[Ss]erver v=([0-9.]+)", banner)
    return found and Release.of("Redis" if found[1] else "Valkey", found[2].decode())
