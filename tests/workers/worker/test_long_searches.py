"""Real workers, in searches that go on until they are stopped."""

import json
import re
import signal
import time

import psutil
import pytest
from positions import HARD_DEAL

from fcq.solver import Limits, Rules, Settings, deal, solve
from fcq.solver.solving.solver import Solver
from fcq.solver.version import VERSION
from fcq.workers.job import FORMAT
from fcq.workers.metrics import gauges
from fcq.workers.store import heartbeats
from fcq.workers.store.leases import Leases

# No proof of a shortest win with two decks ends, and the memory lasts for minutes.
ENDLESS = Settings(rules=Rules(decks=2, columns=10, cells=6), goal="optimal")
NO_CELLS = Settings(rules=Rules(cells=0))


def searches(queue, job):
    return queue.status(job).long_searches


def test_boards_behind_a_long_search_go_to_idle_slots_and_status_shows_each(fcq, queue, worker, wait_until):
    job = queue.submit(deals="1-2", settings=ENDLESS)
    wait_until(lambda: len(searches(queue, job)) == 2)
    (described,) = json.loads(fcq("status", "--format", "json").stdout)["workers"]
    assert [(work["first"], work["last"], work["board"]) for work in described["work"]] == [
        (1, 1, "deal 1"),
        (2, 2, "deal 2"),
    ]
    for work in described["work"]:
        assert min(work["seconds"], work["states"], work["memory"]) >= 1
        assert work["phase"] in ("shortening", "proving")
    assert "deal 2" in fcq("status").stdout.partition("Long search")[2]
    wait_until(lambda: searches(queue, job)[0].progress.seconds > 2.5)
    assert (
        next(gauge for gauge in gauges(queue) if gauge.name == "fcq_backlog_seconds").samples[0].value > 3.5
    )


@pytest.mark.parametrize("is_retry", [False, True], ids=["first pass", "retry"])
def test_narrowing_a_lease_counts_every_board_once(queue, leases, client, finish, is_retry):
    job = queue.submit(
        deals="1-3,11982,5-9", settings=Settings(limits=Limits(max_states=1 if is_retry else None))
    )
    client.hset(f"fcq:job:{job.id}", "chunk", 9)
    if is_retry:
        finish()
        queue.retry(job)
    chunk = leases.claim()
    change, kept = chunk.narrowed([solve(deal(number)).outcome for number in (1, 2, 3)], 0.1, 2)
    assert leases.commit(chunk, change) and leases.commit(chunk, change)  # as if the first answer were lost
    finish()
    assert (queue.status(job).summary.pending, kept.span) == (1, range(3, 4))
    assert leases.commit(kept, kept.solved([solve(deal(11982)).outcome]))
    assert [record.verdict for record in queue.results(job)] == ["solved"] * 3 + ["unsolvable"] + [
        "solved"
    ] * 5
    assert queue.status(job).summary.counts == {
        "solved": 8,
        "unsolvable": 1,
        "undecided": 0,
        "failed": 0,
        "pending": 0,
    }


def test_a_small_job_is_served_in_a_long_search_which_loses_nothing(queue, start_fcq, wait_until):
    start_fcq("worker", "--concurrency", 1)
    long = queue.submit(deals="1", settings=ENDLESS)
    (before,) = wait_until(lambda: searches(queue, long))
    not_small = queue.submit(deals="2", settings=ENDLESS)
    small = queue.submit(deals="1-2000", priority=-5)
    assert queue.wait(small).summary.count("solved") == 2000
    wait_until(lambda: searches(queue, long)[0].progress.states > before.progress.states)
    assert [work.span for work in queue.status(long).in_hand] == [range(1)]
    assert queue.status(not_small).summary.done == 0


def test_the_time_in_poll_does_not_count_against_the_limit():
    polls = []

    def poll():
        polls.append(solver.progress())
        time.sleep(1 if len(polls) == 1 else 0)

    solver = Solver(Settings(rules=NO_CELLS.rules, limits=Limits(max_seconds=0.9)), poll)
    outcome = solver.solve(deal(HARD_DEAL, NO_CELLS.rules))
    assert 0 < polls[0].states < polls[1].states <= outcome.states


def test_large_jobs_go_by_priority_and_small_ones_go_first(queue, leases, client):
    jobs = [queue.submit(deals="1-1000000", priority=priority) for priority in (0, 7, -3)]
    for job in (jobs[1], jobs[0], jobs[2]):
        chunk = leases.claim()
        assert chunk.job.id == job.id
        leases.commit(chunk, chunk.solved([solve(deal(1)).outcome] * 4, seconds=1))
    assert {leases.claim().job.id for _ in range(5)} == {jobs[1].id}
    small = queue.submit(deals="1-100", priority=-9)
    assert [leases.claim().job.id for _ in range(2)] == [small.id, jobs[1].id]
    queue.cancel(jobs[1])
    assert leases.claim().job.id == jobs[0].id


def test_a_job_is_left_to_a_worker_with_room_while_there_is_one(queue, client):
    large = heartbeats.Worker("large", 1, VERSION, 1, 8 << 30, FORMAT)
    heartbeats.send(client, large)
    queue.submit(deals="1", settings=Settings(limits=Limits(max_memory=4 << 30)))
    assert Leases(client, "small", room=1 << 30).claim() is None
    assert Leases(client, "large", room=large.memory).has_offer()
    queue.drain(large)
    assert Leases(client, "small", room=1 << 30).claim()


def test_a_draining_worker_finishes_its_search_and_logs_it(fcq, queue, start_fcq, wait_until):
    worker = start_fcq("worker", "--concurrency", 1)
    job = queue.submit(
        deals="1-3",
        name="long",
        settings=Settings(rules=ENDLESS.rules, goal="optimal", limits=Limits(max_seconds=3)),
    )
    wait_until(lambda: searches(queue, job))
    fcq("drain", "--wait")
    log = worker.communicate()[1]
    assert (worker.returncode, queue.status(job).summary.done, queue.status(job).in_hand) == (0, 1, ())
    for line in (
        "Job long: starting on it",
        "'deal 1' is a long search",
        "is draining",
        "'deal 1' is solved after 3.",
    ):
        assert line in log
    assert "no live worker" in fcq("drain", status=2).stderr


def test_a_higher_log_level_keeps_a_worker_quiet(queue, run_fcq):
    queue.submit(deals="1")
    assert run_fcq("worker", "--concurrency", 1, "--burst", "--log-level", "warning").stderr == ""


def test_ctrl_c_says_how_far_a_long_search_got(start_fcq, wait_until):
    process = start_fcq(
        "solve", "--deals", 1, "--decks-num", 2, "--stacks-num", 10, "--freecells-num", 6, "--optimal"
    )
    wait_until(lambda: psutil.Process(process.pid).cpu_times().user > 2)
    process.send_signal(signal.SIGINT)
    assert re.search(r"Stopped in deal 1: [0-9]+ s, [0-9,]+ states, [0-9]+ MiB, ", process.communicate()[1])
