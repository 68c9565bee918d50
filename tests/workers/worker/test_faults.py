"""Real workers and a real Redis, with a fault in mid-job. The results must be those of an undisturbed run."""

import json
import os
import signal
import sys
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from fcq.solver.deals import deal
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Limits, Settings
from fcq.solver.solving.solver import Solver
from fcq.workers.store import keys
from fcq.workers.store.keys import JobKeys
from fcq.workers.worker.work_loop import MOST_EXPIRIES

DEALS = range(11900, 12400)
RIGGED_DEAL = 11920
# With two decks, no proof of a shortest win is in reach.
ENDLESS = Settings(rules=Rules.of("die_schlange"), goal="optimal", limits=Limits(max_memory=16 << 30))


class Rig:
    """Starts workers that stop, or crash, at RIGGED_DEAL."""

    def __init__(self, start_fcq, folder):
        self._start_fcq, self._folder = start_fcq, folder
        (folder / "arrivals").touch()

    def worker(self, kind="hold", lease=1, concurrency=1):
        program = [sys.executable, Path(__file__).with_name("rigged_fcq.py"), kind, RIGGED_DEAL, self._folder]
        return self._start_fcq(
            "worker", "--concurrency", concurrency, "--lease-seconds", lease, program=program
        )

    def arrivals(self):
        return list(map(int, (self._folder / "arrivals").read_text().split()))

    def go(self):
        (self._folder / "go").touch()


@pytest.fixture
def rig(shared, start_fcq, tmp_path):
    return Rig(start_fcq, tmp_path)


@pytest.fixture
def job(queue):
    return queue.submit(deals=f"{DEALS[0]}-{DEALS[-1]}")


@pytest.fixture
def check(queue, job, wait_until):
    """Wait for the job, and compare every record and the totals with what the solver gives by itself."""

    def check(failed=()):
        wait_until(lambda: queue.status(job).state == "done")
        outcomes = Solver(Settings()).solve_deals(DEALS, pause_after=1e9)
        expected = {n: each for n, each in zip(DEALS, outcomes, strict=True) if n not in failed}
        found = [record for record in queue.results(job) if record.verdict != "failed"]
        assert [(r.deal, r.outcome._replace(seconds=0)) for r in found] == [
            (number, each._replace(seconds=0)) for number, each in expected.items()
        ]
        summary = queue.status(job).summary
        assert (summary.done, summary.count("failed")) == (len(DEALS), len(failed))
        assert summary.counters["states"] == sum(each.states for each in expected.values())

    return check


def test_a_pool_child_is_killed(rig, check, wait_until):
    worker = rig.worker()
    os.kill(wait_until(rig.arrivals)[0], signal.SIGKILL)
    rig.go()
    check()
    assert worker.poll() is None


def test_a_whole_worker_is_killed(rig, check, wait_until):
    worker = rig.worker()
    wait_until(rig.arrivals)
    os.killpg(worker.pid, signal.SIGKILL)
    rig.go()
    rig.worker()
    check()


def test_a_worker_is_frozen_and_wakes_after_its_work_was_done(queue, rig, check, wait_until):
    frozen = rig.worker()
    wait_until(rig.arrivals)
    os.killpg(frozen.pid, signal.SIGSTOP)
    rig.go()
    other = rig.worker()
    check()
    os.killpg(other.pid, signal.SIGKILL)
    os.killpg(frozen.pid, signal.SIGCONT)
    later = queue.submit(deals="1")  # its one child takes this only after it has tried to commit
    wait_until(lambda: queue.status(later).state == "done")
    check()


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_sigterm_hands_back_the_work_in_hand(queue, rig, check, wait_until, send):
    worker = rig.worker(lease=3600)  # so only handing back can let another worker finish
    wait_until(rig.arrivals)
    send(worker.pid, signal.SIGTERM)
    assert (worker.wait(), queue.workers()) == (0, [])
    rig.go()
    rig.worker()
    check()


@pytest.mark.parametrize("shared", [("--appendonly", "yes")], indirect=True)
def test_redis_is_killed_and_restarted_under_a_worker_and_a_reader(shared, rig, check, start_fcq, wait_until):
    worker, reader = rig.worker(), start_fcq("results", "--format", "jsonl")
    lines = [reader.stdout.readline()]
    # Stuck on a full pipe, the reader would never notice that Redis had gone.
    draining = threading.Thread(target=lambda: lines.extend(reader.stdout), daemon=True)
    draining.start()
    wait_until(rig.arrivals)
    shared.kill()
    rig.go()
    assert any("Lost Redis" in line for line in reader.stderr)
    assert any("Waiting for Redis" in line for line in worker.stderr)
    shared.start()
    check()
    draining.join()
    assert [json.loads(line)["deal"] for line in lines] == list(DEALS)
    assert reader.wait() == 0


def test_a_full_redis_makes_the_job_wait_and_say_why(queue, client, job, rig, check, fcq, wait_until):
    worker = rig.worker()
    wait_until(rig.arrivals)
    client.config_set("maxmemory", 1)
    rig.go()
    assert any("maxmemory" in line for line in worker.stderr)
    assert "is full" in fcq("status").stderr
    assert "is full" in fcq("health", status=1).stderr
    assert "is full" in fcq("submit", "--deals", 1, status=1).stderr
    assert queue.status(job).summary.pending
    client.config_set("maxmemory", 0)
    check()


def test_the_token_queue_is_deleted(queue, client, job, rig, check, wait_until):
    rig.worker(concurrency=2)
    wait_until(rig.arrivals)
    assert client.delete(keys.TOKENS, *client.keys("fcq:_kombu*"))
    rig.go()
    wait_until(lambda: client.delete(keys.TOKENS) == 0 and queue.status(job).state == "done")
    check()


def test_a_board_that_crashes_the_solver_fails_alone(queue, job, rig, check):
    rig.worker("crash", concurrency=5)  # Celery takes some seconds to reuse the slot of a dead child
    check(failed=[RIGGED_DEAL])
    (record,) = queue.results(job, only=["failed"])
    assert (record.deal, record.outcome.error[:14]) == (RIGGED_DEAL, f"{MOST_EXPIRIES} workers died")


def test_a_search_longer_than_its_lease_is_started_once(queue, client, start_fcq):
    settings = replace(ENDLESS, limits=Limits(max_seconds=5))
    job = queue.submit(deals="1", settings=settings)
    assert start_fcq("worker", "--concurrency", 2, "--lease-seconds", 3, "--burst").wait() == 0
    assert [record.outcome.seconds > 3 for record in queue.results(job)] == [True]
    assert client.hget(JobKeys.of(job.id).job, "tickets") == b"1"


def test_steering_stops_a_search_that_would_never_end(queue, start_fcq, wait_until):
    start_fcq("worker", "--concurrency", 1, "--lease-seconds", 4)
    for steer in (queue.pause, queue.cancel, queue.delete):
        endless = queue.submit(deals="1", settings=ENDLESS)
        wait_until(lambda job=endless: queue.status(job).in_hand)
        steer(endless)
        quick = queue.submit(deals="1")
        wait_until(lambda job=quick: queue.status(job).state == "done")
    assert [status.summary.done for status in queue.statuses()] == [0, 1, 0, 1, 1]


def test_a_submit_that_is_killed_halfway_leaves_no_job(queue, client, start_fcq, tmp_path, wait_until):
    for number in range(300):
        (tmp_path / f"{number}.txt").write_text(str(deal(1, Rules(), "microsoft")))
    killing = (
        "import os; from fcq.workers.store import staging; from fcq.cli.main import main; "
        "staging.FLUSH_BYTES = 1000; add = staging.StagedJob.add_board; "
        "staging.StagedJob.add_board = lambda s, b: os.kill(os.getpid(), 9) if b'/150.' in b else add(s, b)\n"
        "main()"
    )
    submit = start_fcq("submit", tmp_path, "--name", "many", program=[sys.executable, "-P", "-c", killing])
    assert submit.wait() == -signal.SIGKILL
    assert list(queue.jobs()) == []
    assert {client.ttl(key) > 0 for key in client.scan_iter()} == {True}
    assert start_fcq("submit", tmp_path, "--name", "many").wait() == 0
    assert queue.job("many").total == 300


def test_a_worker_says_that_it_leaves_a_later_format_alone(queue, client, run_fcq):
    later, plain = queue.submit(deals="1-9", name="later"), queue.submit(deals="1-9")
    client.hset(JobKeys.of(later.id).job, "format", 99)
    before = client.hgetall(JobKeys.of(later.id).job)
    said = run_fcq("worker", "--concurrency", 2, "--burst").stderr
    assert said.count("job later is in format 99") == 1
    assert (client.hgetall(JobKeys.of(later.id).job), queue.status(plain).state) == (before, "done")


def test_a_small_job_gets_through_while_every_deal_is_queued(queue, worker, wait_until):
    everything = queue.submit(deals="1-8589934591")
    wait_until(lambda: queue.status(everything).summary.done)
    small = queue.submit(deals="1-10")
    wait_until(lambda: queue.status(small).state == "done")
    assert queue.status(everything).state == "running"
