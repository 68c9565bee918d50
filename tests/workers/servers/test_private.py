import json
import os
import shutil
import subprocess
import threading

import psutil
import pytest
from redis import ResponseError

from fcq.workers import Queue, ServerError, connect
from fcq.workers.servers.home import Home
from fcq.workers.servers.private import aof, lifecycle
from fcq.workers.servers.private.server import PrivateServer
from fcq.workers.servers.waiting import wait_for
from fcq.workers.store import scripts

pytestmark = pytest.mark.usefixtures("redis_program")


def test_the_server_retires_when_idle_and_comes_back_with_the_results(home, wait_until):
    home.make()
    server = PrivateServer(home, print, idle_seconds=0.1)
    with server.opened() as store:
        queue = Queue(server, store)
        assert store.client.config_get("port") == {"port": "0"}
        queue.wait(queue.submit(deals="1-5"))
    wait_until(lambda: not lifecycle.is_running(home))
    assert not server.address.answers()
    with connect() as queue:
        assert [record.outcome.verdict for record in queue.results(queue.job())] == ["solved"] * 5


def test_a_home_too_deep_for_a_socket_and_oddly_named_works(home, monkeypatch):
    monkeypatch.setenv("FCQ_HOME", str(home.folder / ("a b%20#?@'" * 12)))
    with connect() as queue:
        assert queue.submit(deals="1").name == "job-1"
    assert lifecycle.stop(Home(), print)
    Home().socket("any").parent.rmdir()


def test_a_server_that_cannot_start_points_to_its_log(home):
    (home.data / "appendonlydir").mkdir(parents=True)
    (home.data / "appendonlydir" / "appendonly.aof.manifest").write_text("rubbish")
    (home.data / "appendonly.aof").write_text("rubbish")
    with pytest.raises(ServerError, match=r"did not start.*fcq\.log"), connect():
        pass


def test_nobody_waits_for_ever_on_workers_that_cannot_start(home, tmp_path, monkeypatch):
    (tmp_path / "celery.py").write_text("raise ImportError('a broken install')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(ServerError, match=r"keep stopping.*fcq\.log"), connect() as queue:
        queue.wait(queue.submit(deals="1"))
    assert "a broken install" in home.log.read_text()


def supervisor_of(home):
    return psutil.Process(lifecycle.find_redis(home)[0].ppid())


@pytest.fixture
def waiter(home, start_fcq):
    """A command that waits for a job which is under way, and would never end."""
    process = start_fcq("submit", "--deals", "1-8589934591", "--max-states", 1, "--wait", "--format", "csv")
    process.stdout.readline()  # the header
    process.stdout.readline()
    threading.Thread(target=process.stdout.read, daemon=True).start()
    return process


@pytest.mark.parametrize(
    "victim", [supervisor_of, lambda home: lifecycle.find_redis(home)[0]], ids=["supervisor", "redis"]
)
def test_a_waiting_command_brings_back_what_is_killed(home, waiter, run_fcq, wait_until, victim):
    old = supervisor_of(home)
    victim(home).kill()
    wait_until(lambda: not lifecycle.is_alive(old) and lifecycle.is_running(home))
    with connect() as queue:
        job = queue.submit(deals="1-9")
        wait_until(lambda: queue.status(job).state == "done")
    assert (waiter.poll(), len(lifecycle.find_redis(home))) == (None, 1)
    run_fcq("stop")
    assert lifecycle.find_redis(home) == []


def test_a_stop_tells_a_waiting_command_how_to_go_on_and_leaves_no_rate(waiter, run_fcq):
    run_fcq("stop")
    assert waiter.wait() == 1
    assert "`fcq results JOB` goes on" in waiter.stderr.read()
    described = json.loads(run_fcq("status", "job-1", "--format", "json").stdout)
    assert (described["undecided"] > 0, described["rate"], described["seconds_left"]) == (True, None, None)


@pytest.mark.parametrize("kills_supervisor", [False, True])
@pytest.mark.parametrize("removed", ["run/redis.sock", "run"])
def test_an_unreachable_server_is_replaced_and_never_doubled(home, run_fcq, removed, kills_supervisor):
    with connect() as queue:
        queue.pause(queue.submit(deals="1-8589934591", name="kept"))
    (old,) = lifecycle.find_redis(home)
    if kills_supervisor:
        supervisor_of(home).kill()
    subprocess.run(["rm", "-rf", home.folder / removed], check=True)
    assert "paused" in run_fcq("status", "kept").stdout
    assert [process != old for process in lifecycle.find_redis(home)] == [True]


def test_redis_ends_with_its_supervisor_and_until_then_the_data_stays_locked(home, wait_until):
    with connect():
        (server,), supervisor = lifecycle.find_redis(home), supervisor_of(home)
    family = supervisor.children()
    server.suspend()
    supervisor.kill()
    wait_until(lambda: not lifecycle.is_running(home))
    with aof.locked(home) as lock:
        assert lock is None
    server.resume()
    wait_until(lambda: not any(map(lifecycle.is_alive, family)))
    with connect() as queue:
        assert queue.names() == []


def test_a_wait_for_a_suspended_server_says_so_and_ends(home, monkeypatch):
    with connect():
        (server,) = lifecycle.find_redis(home)
    server.suspend()
    monkeypatch.setattr(lifecycle, "SUPERVISOR_SECONDS", 4)
    said = []
    with pytest.raises(ServerError, match="may be suspended"), connect(notify=said.append):
        pass
    server.resume()
    assert said == ["Waiting for the private server to load its data and answer."]


def test_a_home_that_is_not_utf8_and_a_locale_that_is_not_installed_work(home, monkeypatch, run_fcq):
    monkeypatch.setenv("FCQ_HOME", str(home.folder / os.fsdecode(b"caf\xe9")))
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    assert "solved" in run_fcq("submit", "--deals", 1, "--wait").stdout
    assert [process.environ().get("LC_ALL", "C") for process in lifecycle.find_redis(Home())] == ["C"]
    run_fcq("stop")
    Home().socket("any").parent.rmdir()


@pytest.fixture
def stopped_home(home):
    """It has a job of nine solved deals."""
    with connect() as queue:
        queue.wait(queue.submit(deals="1-9"))
    lifecycle.stop(home, print)
    return home


def data_files(home):
    return [path for path in home.data.rglob("*") if path.is_file()]


@pytest.mark.parametrize("is_from_redis_6", [False, True])
def test_zeros_that_a_power_cut_left_at_the_end_of_the_data_are_dropped(stopped_home, is_from_redis_6):
    data = max(data_files(stopped_home), key=lambda path: path.stat().st_size)
    if is_from_redis_6:  # one file, which a later Redis moves before it finds the damage
        data = data.rename(stopped_home.data / aof.NAME)
        shutil.rmtree(stopped_home.data / aof.FOLDER, ignore_errors=True)
    with data.open("ab") as file:
        file.write(b"*3\r\n$3\r\nSE" + bytes(3 << 20))
    with connect() as queue:
        assert queue.status(queue.job()).summary.count("solved") == 9


def test_data_that_only_another_program_reads_names_that_program(stopped_home):
    files = sorted(path for path in data_files(stopped_home) if path.suffix == ".aof")
    files[0].write_bytes(b"VALKEY099\xfa\x0avalkey-ver\x0699.1.0\xff")
    with pytest.raises(ServerError, match=r"written by Valkey 99\.1\.0; put that on PATH"), connect():
        pass


def test_a_delete_gives_the_space_back_in_a_form_that_any_redis_reads(home):
    with connect() as queue:
        kept, job = queue.submit(deals="1"), queue.submit(deals="1-3000")
        queue.wait(kept), queue.wait(job)
        queue.delete(job)
    lifecycle.stop(home, print)
    with connect() as queue:
        assert [each.name for each in queue.jobs()] == [kept.name]
        wait_for(lambda: not home.rewriting.exists(), "", print)
    assert sum(path.stat().st_size for path in data_files(home)) < 20_000
    assert {path.read_bytes().startswith((b"REDIS", b"VALKEY")) for path in data_files(home)} == {False}


def test_steering_that_a_full_disk_refuses_is_tried_once_more(home, monkeypatch):
    refusals, run = [ResponseError("MISCONF Errors writing to the AOF file")], scripts.run

    def refuse_once(*arguments):
        if refusals:
            raise refusals.pop()
        return run(*arguments)

    with connect() as queue:
        job = queue.submit(deals="1-8589934591")
        monkeypatch.setattr(scripts, "run", refuse_once)
        assert (queue.pause(job), refusals) == (True, [])


def test_a_program_that_is_too_old_is_passed_over(home, tmp_path, monkeypatch, fcq):
    old = tmp_path / "redis-server"
    old.write_text("#!/bin/sh\necho Redis server v=6.0.16 sha=00000000:0\n")
    old.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    assert "Healthy" in fcq("health").stdout
    fcq("stop")
    monkeypatch.setenv("PATH", str(tmp_path))
    result = fcq("submit", "--deals", 1, "--wait")
    assert ("solved" in result.stdout, "Redis 6.0.16: fcq needs Redis 6.2" in result.stderr) == (True, True)
