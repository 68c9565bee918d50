"""Whether the private server runs, and stopping it, as seen from outside its supervisor."""

from contextlib import AbstractContextManager, ExitStack

from filelock import FileLock

from fcq.workers.errors import ServerError
from fcq.workers.servers.home import Home
from fcq.workers.servers.private import redis_process
from fcq.workers.servers.waiting import Notify, holding, try_lock, wait_for

COMMAND_CLIENT = "fcq-command"  # a connection of this name keeps the server from going idle
SUPERVISOR_SECONDS = 60  # for it to start or stop, not counting the loading of data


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
        orphans = redis_process.find(home)
        for process in orphans:
            redis_process.stop(process, notify)
        return had_supervisor or bool(orphans)


def locked(home: Home, notify: Notify) -> AbstractContextManager[None]:
    """While this is held, nobody else starts, joins or retires the private server."""
    holder = "another fcq process to start or stop the private server"
    return holding(FileLock(home.lifecycle_lock), holder, notify)


def suspension_hint(home: Home) -> str:
    return f"one of its processes may be suspended, and {home.log} may say more"
