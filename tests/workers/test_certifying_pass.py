"""`retry --certify`."""

import json
import os
import signal

import pytest

from fcq.solver import Limits, Rules, Settings
from fcq.solver.model.outcome import Outcome
from fcq.workers.worker.work_loop import WorkLoop

QUICK = Settings(rules=Rules(cells=1), limits=Limits(max_states=1000))


def status_of(fcq, name):
    return json.loads(fcq("status", name, "--format", "json").stdout)


@pytest.mark.parametrize("keep", ["solutions", "verdicts"])
def test_only_the_losses_are_taken_up_and_each_gets_a_proof(fcq, queue, finish, keep):
    job = queue.submit(deals="1-100", settings=QUICK, keep=keep, name="job")
    finish()
    before = status_of(fcq, "job")
    assert before["undecided"] and before["unsolvable"]
    fcq("retry", "job", "--certify")
    assert status_of(fcq, "job")["checks_pending"] == before["unsolvable"]
    assert f"{before['unsolvable']} to check" in fcq("status").stdout
    finish()
    after = status_of(fcq, "job")
    assert (after["certified"], after["checks_pending"], after["state"]) == (before["unsolvable"], 0, "done")
    assert all(after[name] == before[name] for name in ("solved", "unsolvable", "undecided", "passes"))
    assert all(
        each.outcome.proof and each.outcome.certified for each in queue.results(job, only=["unsolvable"])
    )
    assert "nothing to retry" in fcq("retry", "job", "--certify").stderr


def test_with_a_limit_for_the_search_it_does_both(fcq, queue, finish):
    queue.submit(deals="1-100", settings=QUICK, name="job")
    finish()
    fcq("retry", "job", "--certify", "--max-states", 10**7)
    finish()
    after = status_of(fcq, "job")
    assert (after["undecided"], after["certified"]) == (0, after["unsolvable"])


def test_a_check_that_met_a_limit_is_tried_again_with_more(queue, finish):
    job = queue.submit(deals="11982")
    finish()
    for memory, certified in ((1 << 16, False), (1 << 30, True)):
        assert queue.retry(job, certify=True, certify_memory=memory)
        finish()
        assert [(each.verdict, each.outcome.certified) for each in queue.results(job)] == [
            ("unsolvable", certified)
        ]
        assert queue.status(job).counters.get("uncertified", 0) == (not certified)


def test_a_pass_is_paused_exported_cancelled_and_taken_up(queue, leases, finish, tmp_path):
    job = queue.submit(deals="1-300", settings=QUICK)
    finish()
    losses = queue.status(job).unconfirmed
    queue.retry(job, certify=True)
    WorkLoop(leases).work(seconds=0)  # one chunk
    queue.pause(job)
    finish()
    left = queue.status(job).checks_pending
    assert 0 < left < losses and left + queue.status(job).counters["certified"] == losses
    queue.export(job, tmp_path / "job.fcq")
    copy = queue.import_job(tmp_path / "job.fcq", "copy")
    assert queue.status(copy).checks_pending == left
    assert queue.resume(copy) and queue.cancel(job) and queue.resume(job)
    finish()
    assert [queue.status(each).counters["certified"] for each in (job, copy)] == [losses, losses]


def test_a_false_loss_is_loud(fcq, queue, leases, finish):
    queue.submit(deals="24", name="job")
    chunk = leases.claim()
    leases.commit(chunk, chunk.solved([Outcome("unsolvable")]))
    fcq("retry", "job", "--certify")
    finish()
    assert "WARNING" in fcq("status").stdout and "WARNING" in fcq("results", "job", status=3).stderr
    assert [status_of(fcq, "job")[name] for name in ("refuted", "failed", "unsolvable")] == [1, 1, 0]


@pytest.mark.parametrize("shared", [("--appendonly", "yes")], indirect=True)
def test_each_loss_counts_once_through_a_kill_and_a_restart(shared, queue, finish, start_fcq, wait_until):
    job = queue.submit(deals="1-2000", settings=QUICK, keep="verdicts")
    finish()
    losses = queue.status(job).unconfirmed
    queue.retry(job, certify=True)
    for fault in (lambda worker: os.killpg(worker.pid, signal.SIGKILL), lambda _: shared.restart()):
        left, worker = (
            queue.status(job).checks_pending,
            start_fcq("worker", "--concurrency", 1, "--lease-seconds", 1),
        )
        wait_until(lambda left=left: queue.status(job).checks_pending < left or not left)
        fault(worker)
    wait_until(lambda: queue.status(job).state == "done")
    assert queue.status(job).counters["certified"] == losses == queue.status(job).counters["unsolvable"]
    assert sum(record.outcome.certified is True for record in queue.results(job)) == losses
