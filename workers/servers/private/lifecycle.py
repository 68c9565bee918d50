"""The private server's processes: starting its Redis, finding what runs, and stopping it."""

import logging
import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress

import psutil
from filelock import FileLock

from fcq.workers.errors import ServerError
from fcq.workers.servers.home import Home
from fcq.workers.servers.private import aof
from fcq.workers.servers.programs import Program
from fcq.workers.servers.waiting import Notify, holding, try_lock, wait_for
from fcq.workers.store.address import Address

SOCKET = "redis.sock"
STOP_SECONDS = 30
SETTINGS = {
    "port": "0",
    "unixsocketperm": "700",
    "appendonly": "yes",
    "appendfsync": "everysec",
    "aof-use-rdb-preamble": "no",  # plain commands, which every Redis and Valkey can load
    "save": "",
    "loglevel": "warning",
}

log = logging.getLogger(__name__)
COMMAND_CLIENT = "fcq-command"  # a connection of this name keeps the server from going idle
SUPERVISOR_SECONDS = 60  # for it to start or stop, not counting the loading of data


def address_of(home: Home) -> Address:
    return Address.of_socket(home.socket(SOCKET))


def find_redis(home: Home) -> list[psutil.Process]:
    """The home's Redis, if it runs, and then any child of it. Redis puts its socket in its title."""
    title, found = f"unixsocket:{home.socket(SOCKET)}", []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            is_ours = process.uids().real == os.getuid() and title in " ".join(process.cmdline())
            if is_ours and process.cwd() == str(home.data):
                found.append((process.create_time(), process.pid, process))
    return [process for *_, process in sorted(found)]


@contextmanager
def running_redis(home: Home, programs: Sequence[Program]) -> Iterator[bool]:
    """Whether the home's one Redis came up. It ends with this process, however that ends."""
    home.data.mkdir(mode=0o700, exist_ok=True)
    for orphan in find_redis(home):
        stop_redis(orphan)
        time.sleep(0.1)  # its last threads let go of the data's lock a moment later
    with ExitStack() as owned:
        yield _start(home, programs, owned)


def _start(home: Home, programs: Sequence[Program], owned: ExitStack) -> bool:
    with aof.locked(home) as lock:
        if lock is None:
            return False
        for program in programs:
            if not aof.may_open(home, program.release):  # even a failed start may have converted the data
                continue
            if _launch(home, program, lock, owned):
                return True
            if aof.drop_trailing_zeros(home):
                log.warning("Dropped the zeros at the end of the append-only file")
                if _launch(home, program, lock, owned):
                    return True
    return False


def stop_redis(process: psutil.Process, notify: Notify = log.warning) -> None:
    with suppress(psutil.NoSuchProcess):
        process.terminate()  # Redis syncs its append-only file first
        if not wait_for(lambda: not is_alive(process), "Redis to stop", notify, STOP_SECONDS):
            process.kill()


def _launch(home: Home, program: Program, lock: int, owned: ExitStack) -> bool:
    settings = SETTINGS | {"unixsocket": str(home.socket(SOCKET)), "dir": str(home.data)}
    flags = [word for name, value in settings.items() for word in (f"--{name}", value)]
    environment = os.environ | {"LC_ALL": "C"}  # Redis will not start in a locale that is not installed
    process = psutil.Popen([program.path, *flags], env=environment, pass_fds=[lock], stdin=subprocess.DEVNULL)
    # Only this process holds the pipe, so its end is heard even after kill -9.
    watchdog = owned.enter_context(
        subprocess.Popen(["/bin/sh", "-c", 'read _; kill "$0"', str(process.pid)], stdin=subprocess.PIPE)
    )
    owned.callback(watchdog.kill)
    owned.callback(stop_redis, process)
    address = address_of(home)
    wait_for(lambda: not is_alive(process) or address.answers(), "Redis to load its data", log.warning)
    return is_alive(process)


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def is_running(home: Home) -> bool:
    """Whether its supervisor lives."""
    with ExitStack() as held:
        return home.run.exists() and not try_lock(FileLock(home.supervisor_lock), held)


def stop(home: Home, notify: Notify) -> bool:
    """Stop the private server and its workers, and wait for them. Returns whether they were running."""
    if not home.run.exists():
        return False
    with locked(home, notify):
        had_supervisor = is_running(home)
        home.stop_request.touch()
        if not wait_for(
            lambda: not is_running(home), "the private server to stop", notify, SUPERVISOR_SECONDS
        ):
            raise ServerError(f"the private server does not stop; {suspension_hint(home)}")
        orphans = find_redis(home)
        for process in orphans:
            stop_redis(process, notify)
        return had_supervisor or bool(orphans)


def locked(home: Home, notify: Notify) -> AbstractContextManager[None]:
    """While this is held, nobody else starts, joins or retires the private server."""
    holder = "another fcq process to start or stop the private server"
    return holding(FileLock(home.lifecycle_lock), holder, notify)


def suspension_hint(home: Home) -> str:
    return f"one of its processes may be suspended, and {home.log} may say more"
