"""A server that somebody else runs: its release, its settings, and a worker's patience with it."""

import socketserver
import sys
import threading
import time

import psutil
import pytest

from fcq.solver import deal
from fcq.workers import ServerError, connect
from fcq.workers.store import staging
from fcq.workers.store.address import Address
from fcq.workers.worker.outage import Outage


@pytest.mark.parametrize(
    ("replies", "release"),
    [
        ({b"HELLO": b"*4\r\n+server\r\n+redis\r\n+version\r\n+6.0.16\r\n"}, "Redis 6.0.16"),
        ({b"INFO": b"$19\r\nredis_version:5.0.7\r\n"}, "Redis 5.0.7"),
    ],
)
def test_a_server_that_is_too_old_is_refused_by_name(home, run_fcq, monkeypatch, replies, release):
    class OldRedis(socketserver.StreamRequestHandler):
        def handle(self):
            while head := self.rfile.readline():
                _, command, *_ = [self.rfile.readline().strip() for _ in range(2 * int(head[1:]))]
                self.wfile.write(({b"EXISTS": b":0\r\n"} | replies).get(command, b"-ERR unknown command\r\n"))

    with socketserver.ThreadingUnixStreamServer(str(home.folder / "old.sock"), OldRedis) as server:
        threading.Thread(target=server.serve_forever).start()
        monkeypatch.setenv("FCQ_REDIS_URL", f"unix://{server.server_address}")
        try:
            assert f"is {release}, and fcq needs Redis 6.2" in run_fcq("health", status=1).stderr
        finally:
            server.shutdown()


def test_health_warns_of_eviction_and_of_no_persistence_if_it_may_ask(client, run_fcq):
    client.config_set("maxmemory-policy", "volatile-lru")
    result = run_fcq("health")
    assert ("volatile-lru" in result.stderr, "appendonly yes" in result.stderr) == (True, True)
    client.execute_command("ACL SETUSER default -info")
    assert run_fcq("health").stderr == ""
    run_fcq("submit", "--deals", 1)
    run_fcq("delete", "job-1")


@pytest.mark.parametrize("policy", ["volatile-lru", "volatile-random", "allkeys-lru"])
def test_a_job_of_which_a_part_was_evicted_is_not_published(queue, client, monkeypatch, policy):
    monkeypatch.setattr(staging, "FLUSH_BYTES", 20_000)
    client.config_set("maxmemory-policy", policy)
    client.config_set("maxmemory", client.info("memory")["used_memory"] + 500_000)
    board = deal(1)
    with pytest.raises(ServerError, match="maxmemory"):
        queue.submit((f"{number:0200}", board) for number in range(6000))
    assert list(queue.jobs()) == []


@pytest.mark.parametrize("shared", [("--appendonly", "yes")], indirect=True)
def test_a_delete_gives_the_disk_space_back(queue, client, finish, wait_until):
    job = queue.submit(deals="1-3000")
    finish()
    assert client.info("persistence")["aof_current_size"] > 200_000
    queue.delete(job)
    wait_until(lambda: client.info("persistence")["aof_current_size"] < 20_000)


def test_pauses_grow_with_jitter_and_one_line_is_logged(client, caplog, monkeypatch):
    clock, outage, pauses = [0.0], Outage(client), []
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: clock.__setitem__(0, clock[0] + seconds + 1e-9))
    for _ in range(12):
        before = clock[0]
        outage.failed(OSError("away"))
        outage.pause(lambda: False)
        pauses.append(clock[0] - before)
    outage.ended()
    assert pauses[0] < 0.3 < 2 <= min(pauses[6:]) < max(pauses[6:]) < 4.1
    assert caplog.messages == ["Waiting for Redis: away", "Redis is back"]


def test_a_worker_sits_out_a_full_redis_quietly_and_leaks_nothing(
    queue, client, start_fcq, wait_until, tmp_path
):
    job, heartbeat = queue.submit(deals="1-9"), tmp_path / "alive"
    client.config_set("maxmemory", 1)
    hurried = "from fcq.workers.worker import outage; outage.FIRST_PAUSE_SECONDS = 0.02"
    program = [sys.executable, "-P", "-c", f"{hurried}; from fcq.cli.main import main; main()"]
    worker = start_fcq("worker", "--concurrency", 2, "--heartbeat-file", heartbeat, program=program)
    for _ in range(6):
        wait_until(heartbeat.exists)
        heartbeat.unlink()
    assert len(client.client_list()) < 8
    client.config_set("maxmemory", 0)
    wait_until(lambda: queue.status(job).state == "done")

    counts = []
    for _ in range(4):  # now under a running worker, whose consumer must start again each time
        client.config_set("maxmemory", 0)
        job = queue.submit(deals="1-9")
        wait_until(lambda job=job: queue.status(job).state == "done")
        counts.append(psutil.Process(worker.pid).num_fds())
        client.execute_command("CLIENT KILL TYPE pubsub")
        client.config_set("maxmemory", 1)
        time.sleep(0.5)
    assert counts[-1] <= counts[0] + 2
    worker.terminate()
    assert (sum("starting on it" not in line for line in worker.stderr) < 15, worker.wait()) == (True, 0)


def test_workers_follow_a_failover_behind_one_address(start_redis, start_fcq, home, monkeypatch, wait_until):
    old, new, link = start_redis(), start_redis(), home.folder / "primary.sock"
    link.symlink_to(old.socket)
    monkeypatch.setenv("FCQ_REDIS_URL", f"unix://{link}")
    start_fcq("worker", "--concurrency", 2)

    def solve_on(server):
        with connect(server.url) as queue:
            job = queue.submit(deals="1-3000")
            wait_until(lambda: queue.status(job).state == "done")

    solve_on(old)
    link.unlink()
    link.symlink_to(new.socket)
    with Address(old.url).client() as demoted:
        demoted.replicaof("127.0.0.1", 0)  # port 0 leads nowhere, so it stays read-only and alone
    solve_on(new)
    with connect(old.url) as queue:
        assert "read-only replica" in queue.trouble()
