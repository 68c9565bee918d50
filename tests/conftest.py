"""Real servers and real workers. No test sees the user's own FCQ_HOME or Redis."""

import gc
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
import redis
from click.testing import CliRunner
from programs import lacking

from fcq.cli.main import main
from fcq.workers import connect
from fcq.workers.servers import programs
from fcq.workers.servers.home import Home
from fcq.workers.servers.private import lifecycle
from fcq.workers.store.address import Address
from fcq.workers.store.leases import Leases
from fcq.workers.worker.work_loop import WorkLoop

PATIENCE = 90  # seconds; it only turns a hang into a failure
FCQ = [sys.executable, "-P", "-c", "from fcq.cli.main import main; main()"]

# A shell starts a background job with Ctrl-C ignored, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    gc.freeze()  # or every collection of garbage would walk through thousands of tests
    gc.set_threshold(20_000)


def _wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return value


@pytest.fixture(scope="session")
def wait_until():
    return _wait_until


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("FCQ_REDIS_URL", raising=False)
        patch.setenv("FCQ_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture
def home(monkeypatch):
    """An empty FCQ_HOME, whose private server is stopped afterwards."""
    with tempfile.TemporaryDirectory(prefix="fcq-") as folder:
        monkeypatch.setenv("FCQ_HOME", folder)
        home = Home()
        yield home
        lifecycle.stop(home, print)


@pytest.fixture(scope="session")
def redis_program():
    found = programs.supported()
    if not found:
        lacking("redis-server is not installed")
    return found[0].path


@pytest.fixture
def no_redis(home, monkeypatch):
    """A machine with no redis-server on PATH. Call the result to install it."""
    path = os.environ["PATH"]
    monkeypatch.setenv("PATH", str(home.folder / "nothing"))
    return lambda: monkeypatch.setenv("PATH", path)


class RedisServer:
    """A Redis of the test's own, on a Unix socket. The flags override the text of `config`."""

    def __init__(self, program, *flags, config=""):
        self.folder = Path(tempfile.mkdtemp(prefix="fcq-"))
        self.socket = self.folder / "redis.sock"
        self.url = f"unix://{self.socket}"
        self.config = self.folder / "redis.conf"
        self.config.write_text(config)
        self._command = [program, self.config, "--port", "0", "--unixsocket", self.socket]
        self._command += ["--dir", self.folder, "--save", "", *flags]
        self.start()

    def start(self):
        self.socket.unlink(missing_ok=True)
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        _wait_until(self._is_ready)

    def _is_ready(self):
        try:
            with Address(self.url).client() as client:
                return client.ping()
        except redis.RedisError as error:
            return isinstance(error, redis.AuthenticationError)

    def restart(self):
        self.process.terminate()
        self.process.wait()
        self.start()

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def start_redis(redis_program):
    servers = []

    def start(*flags, **options):
        servers.append(RedisServer(redis_program, *flags, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
        shutil.rmtree(server.folder)


@pytest.fixture
def shared(start_redis, monkeypatch, request):
    """A shared server, named by FCQ_REDIS_URL, with no workers yet. A parameter gives it more flags."""
    server = start_redis(*getattr(request, "param", ()))
    monkeypatch.setenv("FCQ_REDIS_URL", server.url)
    return server


@pytest.fixture
def client(shared):
    with Address(shared.url).client() as client:
        yield client


@pytest.fixture
def queue(shared):
    with connect() as queue:
        yield queue


@pytest.fixture
def leases(client):
    return Leases(client, "tester")


@pytest.fixture
def finish(leases):
    """Do all queued work in this process, as a pool child would."""

    def finish():
        loop = WorkLoop(leases)
        while loop.work():
            pass

    return finish


@pytest.fixture
def fcq():
    """Run a command in this process, which is quick, and check its exit status."""

    def run(*args, status=0, stdin=None):
        result = CliRunner().invoke(main, list(map(str, args)), input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def start_fcq(tmp_path_factory):
    """Start fcq as a process of its own. Whatever still runs after the test is ended."""
    processes = []

    def start(*args, program=FCQ):
        env = os.environ | {"TMPDIR": str(tmp_path_factory.getbasetemp())}  # a killed worker leaves a folder
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        processes.append(
            subprocess.Popen(
                list(map(str, [*program, *args])), env=env, text=True, start_new_session=True, **pipes
            )
        )
        return processes[-1]

    yield start
    for process in processes:
        with process:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture
def run_fcq(start_fcq):
    """Run fcq to its end, and check its exit status and that it printed no traceback."""

    def run(*args, status=0):
        process = start_fcq(*args)
        stdout, stderr = process.communicate(timeout=PATIENCE)
        assert process.returncode == status, stderr
        assert "Traceback" not in stderr
        return subprocess.CompletedProcess(args, status, stdout, stderr)

    return run


@pytest.fixture
def shell(home, redis_program, tmp_path):
    """Run lines of the manual in tmp_path, where `fcq` is a program on PATH."""
    (tmp_path / "fcq").write_text(f"#!{sys.executable} -P\nfrom fcq.cli.main import main\nmain()\n")
    (tmp_path / "fcq").chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "TMPDIR": str(home.folder)}

    def run(script, status=0):
        done = subprocess.run(
            ["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def worker(shared, start_fcq):
    """A real Celery worker on the shared server."""
    return start_fcq("worker", "--concurrency", 2)


class SmallDisk:
    """A file system of two megabytes."""

    def __init__(self, folder):
        self.folder = folder

    def fill(self):
        with pytest.raises(OSError, match="No space"), (self.folder / "filler").open("ab", 0) as filler:
            while True:
                filler.write(bytes(4096))

    def free(self):
        (self.folder / "filler").unlink()

    def used(self):
        return shutil.disk_usage(self.folder).used


@pytest.fixture
def small_disk():
    with tempfile.TemporaryDirectory(prefix="fcq-") as folder:
        as_root = ["sudo", "--non-interactive"] * bool(os.geteuid() and shutil.which("sudo"))
        command = [*as_root, "mount", "-t", "tmpfs", "-o", f"size=2m,uid={os.geteuid()}", "tmpfs", folder]
        if subprocess.run(command, capture_output=True).returncode:
            lacking("mounting a small disk takes root, or sudo with no password")
        yield SmallDisk(Path(folder))
        subprocess.run([*as_root, "umount", "--lazy", folder], check=True)


@pytest.fixture(scope="session")
def browser():
    from browsing import start_browser

    with start_browser() as browser:
        yield browser


@pytest.fixture
def page(browser, tmp_path):
    from browsing import Page

    yield Page(browser, tmp_path / "report.html")
    browser.get("about:blank")
    # A script's error, or a request that the page's policy blocked. The service's refusals are meant.
    assert [line for line in browser.get_log("browser") if line["source"] != "network"] == []
