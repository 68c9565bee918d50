"""A real disk that fills up, under the private server, a shared one and the saved jobs."""

import json
import re
import subprocess
from pathlib import Path

import psutil
import pytest

from fcq.workers import connect
from fcq.workers.servers.home import Home
from fcq.workers.servers.private import lifecycle


@pytest.fixture
def home(small_disk, monkeypatch):
    monkeypatch.setenv("FCQ_HOME", str(small_disk.folder / "home"))
    yield Home()
    lifecycle.stop(Home(), print)


@pytest.fixture
def states(fcq):
    return lambda: {
        job["name"]: job["state"] for job in json.loads(fcq("status", "--format", "json").stdout)["jobs"]
    }


@pytest.mark.usefixtures("redis_program")
class TestThePrivateServer:
    def test_a_job_too_large_for_the_disk_waits_and_deleting_it_gives_the_space_back(
        self, home, small_disk, fcq, start_fcq, states, tmp_path
    ):
        waiter = start_fcq("submit", "--deals", "1-30000", "--name", "large", "--wait", "--summary")
        assert any("is full" in line for line in waiter.stderr)
        assert f"the disk that holds {home.folder} is full" in fcq("status").stderr
        assert "is full" in fcq("health", status=1).stderr
        assert "is full" in fcq("submit", "--deals", 1, status=1).stderr
        fcq("export", "large", tmp_path / "large.fcq")
        fcq("delete", "large")
        assert small_disk.used() < 400_000
        fcq("submit", "--deals", "1-9", "--name", "small", "--wait")
        fcq("stop")
        assert states() == {"small": "done"}

    @pytest.mark.parametrize("is_stopped", [False, True])
    def test_a_disk_that_others_fill_loses_nothing_and_lets_a_job_be_deleted(
        self, home, small_disk, fcq, states, tmp_path, is_stopped
    ):
        fcq("submit", "--deals", "1-2500", "--name", "a", "--wait", "--summary")
        before = fcq("submit", "--deals", "2501-5000", "--name", "b", "--wait", "--format", "csv").stdout
        if is_stopped:
            fcq("stop")
        small_disk.fill()
        used = small_disk.used()  # now, since the supervisor soon lends its reserve to a rewrite
        assert states() == {"a": "done", "b": "done"}
        fcq("export", "a", tmp_path / "a.fcq")
        fcq("delete", "a")
        assert small_disk.used() < used - 250_000
        for process in lifecycle.find_redis(home):
            process.kill()
        assert fcq("results", "--format", "csv").stdout == before
        assert states() == {"b": "done"}

    def test_a_job_goes_on_by_itself_once_there_is_room_even_with_a_new_supervisor(
        self, home, small_disk, fcq, states, wait_until
    ):
        fcq("submit", "--deals", "1-8589934591", "--name", "endless")
        small_disk.fill()
        wait_until(lambda: "is full" in fcq("status").stderr)
        (server, *_) = lifecycle.find_redis(home)
        psutil.Process(server.ppid()).kill()
        wait_until(lambda: not lifecycle.is_alive(server))
        fcq("pause", "endless")
        small_disk.free()
        with connect() as queue:
            wait_until(lambda: queue.trouble() is None)
            queue.wait(queue.submit(deals="1-9", name="small"))
        fcq("stop")
        assert lifecycle.find_redis(home) == []
        assert states() == {"endless": "paused", "small": "done"}

    def test_a_disk_that_a_job_and_then_others_fill_still_lets_each_job_be_deleted(
        self, home, small_disk, fcq, states, wait_until
    ):
        fcq("submit", "--deals", "1-2500", "--name", "a", "--wait", "--summary")
        fcq("submit", "--deals", "1-100000", "--name", "b")
        wait_until(lambda: "is full" in fcq("status").stderr)
        home.rewrite_request.touch()  # as the supervisor does by itself
        wait_until(lambda: not home.rewrite_request.exists() and not home.rewriting.exists())
        small_disk.fill()
        fcq("delete", "a")
        fcq("delete", "b")
        assert states() == {} and "is full" not in fcq("status").stderr

    def test_a_first_start_on_a_full_disk_says_so(self, home, small_disk, fcq):
        small_disk.fill()
        assert "is full" in fcq("submit", "--deals", 1, status=1).stderr


def test_a_shared_server_names_its_full_disk_and_confirms_nothing_that_is_not_on_it(
    small_disk, start_redis, fcq, states, monkeypatch, tmp_path, wait_until
):
    server = start_redis("--appendonly", "yes", "--dir", small_disk.folder)
    monkeypatch.setenv("FCQ_REDIS_URL", server.url)
    fcq("submit", "--deals", "1-9", "--name", "a")
    small_disk.fill()
    many = ",".join(map(str, range(1, 9000, 2)))  # more than the file's last page has room for
    assert "cannot write to its disk" in fcq("submit", "--deals", many, status=1).stderr
    for command in (["health"], ["delete", "a"]):
        assert "free some space there" in fcq(*command, status=1).stderr
    assert states()["a"] == "running"
    fcq("export", "a", tmp_path / "a.fcq")
    for file in ("docker-compose.yml", "deploy/kubernetes/redis.yaml"):
        (probe,) = re.findall('"(redis-cli .*)"', (Path(__file__).parents[3] / file).read_text())
        subprocess.run(probe.replace("redis-cli", f"redis-cli -s {server.socket}"), shell=True, check=True)
        assert subprocess.run(
            probe.replace("redis-cli", f"redis-cli -s {tmp_path}/no"), shell=True
        ).returncode
    small_disk.free()
    with connect() as queue:
        wait_until(lambda: queue.trouble() is None)


def test_saved_jobs_on_a_full_disk_can_be_read_and_deleted(small_disk, no_redis, fcq, states):
    fcq("submit", "--deals", "1-900", "--name", "a")
    small_disk.fill()
    assert "disk is full" in fcq("submit", "--deals", 1, status=1).stderr
    assert states() == {"a": "done"}
    fcq("delete", "a")
    fcq("submit", "--deals", 1)
