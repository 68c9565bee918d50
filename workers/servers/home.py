"""The folder where fcq keeps its data when no shared server is named."""

import hashlib
import os
import stat
from pathlib import Path

import platformdirs

from fcq.workers.errors import ServerError

SOCKET_PATH_BYTES = 100  # the kernel's limit is 104 on macOS and 108 on Linux


class Home:
    """The paths under FCQ_HOME, which is by default the user's data folder."""

    def __init__(self, folder: Path | None = None) -> None:
        named = folder or os.environ.get("FCQ_HOME") or platformdirs.user_data_path("fcq")
        self.folder = Path(named).expanduser().resolve()
        self.data = self.folder / "redis"  # the private server's append-only file
        self.saved = self.folder / "jobs"  # exported jobs, when there is no Redis
        self.reserve = self.folder / "reserve"  # space held for when the disk is full
        self.run = self.folder / "run"
        self.log = self.folder / "fcq.log"
        # The files' names are fixed, since processes of different releases must find each other's.
        self.lifecycle_lock = self.run / "gate.lock"  # held to start, join or retire the private server
        self.supervisor_lock = self.run / "keeper.lock"  # held for as long as the supervisor lives
        self.saved_owner_lock = self.run / "saved.lock"  # held by the command that has the saved jobs open
        self.saved_files_lock = self.run / "visit.lock"  # held to join that command, or to load or save
        self.supervisor_ready = self.run / "ready"
        self.worker_failing = self.run / "failing"  # there while the worker dies as soon as it starts
        self.work_request = self.run / "work"
        self.stop_request = self.run / "stop"
        self.rewrite_request = self.run / "rewrite"  # asks the supervisor to free a deleted job's space
        self.rewriting = self.run / "rewriting"  # the same file, while the supervisor does so

    def make(self) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.run.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise ServerError(f"cannot keep data in {self.folder}: {error.strerror}; set FCQ_HOME") from None

    def saved_jobs(self) -> list[Path]:
        return sorted(self.saved.glob("*.fcq"))

    def socket(self, name: str) -> Path:
        """A place for a Unix socket, in a folder that only this user can enter."""
        path = self.run / name
        if len(bytes(path)) <= SOCKET_PATH_BYTES and str(path).isprintable():  # a URL must spell it
            return path
        # Not TMPDIR, which may be long too, and may differ between two commands that must meet here.
        folder = Path(f"/tmp/fcq-{os.getuid()}-{hashlib.sha256(bytes(self.folder)).hexdigest()[:16]}")
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
        if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
            raise ServerError(f"{folder} is not private to this user; remove it, or set a shorter FCQ_HOME")
        return folder / name
