"""The Lua scripts and the shift, against a real Redis."""

import json

import pytest
import redis

from fcq.solver.outcome import Outcome
from fcq.solver.settings import Settings
from fcq.solver.solving import Solver
from fcq.workers import FormatError, keys
from fcq.workers.job import HARDEST_KEPT
from fcq.workers.keys import JobKeys
from fcq.workers.leases import Leases
from fcq.workers.shift import MOST_LOSSES, Shift

LOST = Outcome("unsolvable", states=1)


def run_out(client, chunk):
    assert client.zadd(JobKeys.of(chunk.job.id).leases, {chunk.lease: 1}, xx=True, ch=True)


def test_a_chunk_counts_once_however_often_it_is_committed(queue, leases):
    job = queue.submit(deals="1-3")
    chunk = leases.claim()
    assert [leases.commit(chunk, [LOST] * 3) for _ in range(2)] == [True, False]
    status = queue.status(job)
    assert (status.state, status.summary.done, leases.claim()) == ("done", 3, None)


def test_a_lease_that_ran_out_passes_to_another_worker_and_the_first_is_shut_out(queue, client, leases):
    job = queue.submit(deals="1-2")
    frozen, other = leases.claim(), Leases(client, "other")
    assert other.claim() is None
    run_out(client, frozen)
    taken = other.claim()
    assert (taken.span, taken.losses) == (frozen.span, 1)
    assert not leases.renew(frozen)
    assert not leases.commit(frozen, [LOST] * 2)
    assert queue.status(job).summary.done == 0


def test_renewing_keeps_a_lease_until_the_job_stops_running(queue, client, leases):
    job = queue.submit(deals="1")
    chunk = leases.claim()
    run_out(client, chunk)
    assert leases.renew(chunk)
    assert leases.claim() is None
    client.hset(JobKeys.of(job.id).job, "state", "paused")
    assert not leases.renew(chunk)


def test_the_rest_of_a_slow_chunk_goes_back_in_halves(queue, leases):
    job = queue.submit(deals="1-4")
    leases.commit(leases.claim(), [LOST] * 2)
    assert queue.status(job).state == "running"
    assert [(chunk.span, chunk.losses) for chunk in iter(leases.claim, None)] == [
        (range(2, 3), 0),
        (range(3, 4), 0),
    ]


def test_jobs_take_turns_and_a_new_one_goes_first(queue, leases):
    for name in "ab":
        queue.submit(deals="1-8589934591", name=name)
    first, second = leases.claim().job.name, leases.claim().job.name
    queue.submit(deals="1-8589934591", name="c")
    assert {first, second} == {"a", "b"}
    assert [leases.claim().job.name for _ in range(6)] == ["c", first, second] * 2


def test_offsets_stay_exact_in_the_largest_job(queue, client, leases):
    job = queue.submit(deals=f"1-{10**15}", settings=Settings(numbering="pysolfc"))
    client.hset(JobKeys.of(job.id).job, "cursor", 10**15 - 3)
    chunk = leases.claim()
    leases.commit(chunk, [LOST] * 3)
    assert [record.deal for record in queue.results(job)] == [10**15 - 2, 10**15 - 1, 10**15]


def test_results_that_are_there_can_be_read_past_a_gap(queue, leases):
    job = queue.submit(deals="1-20")
    _, second = leases.claim(), leases.claim()
    leases.commit(second, [LOST] * 4)
    assert [record.deal for record in queue.results(job, wait=False)] == [5, 6, 7, 8]
    assert queue.status(job).summary.pending == 16


def test_a_board_that_keeps_killing_workers_fails_alone(queue, client, leases, monkeypatch):
    class Killed(BaseException):
        pass

    class Deadly(Solver):
        def solve_deals(self, deals, pause_after):
            if 7 in deals:
                raise Killed
            return super().solve_deals(deals, pause_after)

    monkeypatch.setattr("fcq.workers.shift.Solver", Deadly)
    job = queue.submit(deals="1-60")
    key = JobKeys.of(job.id).leases
    for _ in range(20):
        try:
            Shift(leases).work()
        except Killed:
            client.zadd(key, dict.fromkeys(client.zrangebyscore(key, 1, "+inf"), 1))
    (failed,) = queue.results(job, wait=False, only=["failed"])
    assert failed.deal == 7
    assert failed.outcome.error.startswith(f"{MOST_LOSSES} workers died")
    assert queue.status(job).summary.count("solved") == 59


def test_a_board_that_raises_fails_alone_and_says_why(queue, finish, monkeypatch):
    class Faulty(Solver):
        def solve_deals(self, deals, pause_after):
            if 7 in deals:
                raise RuntimeError("a fault")
            return super().solve_deals(deals, pause_after)

    monkeypatch.setattr("fcq.workers.shift.Solver", Faulty)
    job = queue.submit(deals="1-60")
    finish()
    failed = [(record.deal, record.outcome.error) for record in queue.results(job, only=["failed"])]
    assert failed == [(7, "RuntimeError: a fault")]
    assert queue.status(job).summary.count("solved") == 59


@pytest.mark.parametrize("change", ["format", "settings"])
def test_a_job_from_a_later_release_is_left_alone(queue, client, finish, caplog, change):
    later, plain = queue.submit(deals="1-9", name="later"), queue.submit(deals="1-9")
    spec = json.loads(later.spec())
    spec["settings"]["from_the_future"] = True
    client.hset(
        JobKeys.of(later.id).job, *{"format": ("format", 99), "settings": ("spec", json.dumps(spec))}[change]
    )
    finish()
    assert (queue.status(later).summary.done, queue.status(plain).state) == (0, "done")
    assert caplog.text.count("job later") == 1
    with pytest.raises(FormatError):
        queue.job("later")


def test_a_full_redis_starts_no_work_but_takes_what_is_in_hand(queue, client, leases):
    job = queue.submit(deals="1-100")
    chunk = leases.claim()
    client.config_set("maxmemory", 1)
    with pytest.raises(redis.exceptions.OutOfMemoryError):
        leases.claim()
    assert leases.renew(chunk)
    assert leases.commit(chunk, [LOST] * 4)
    client.config_set("maxmemory", 0)
    assert (queue.status(job).summary.done, leases.claim().span.start) == (4, 4)


def test_the_hardest_boards_are_known_without_reading_the_results(queue, client, finish):
    job = queue.submit(deals="1-500")
    finish()
    ranked = sorted(((record.outcome.states, record.deal - 1) for record in queue.results(job)), reverse=True)
    assert list(queue.status(job).hardest.items()) == [(at, states) for states, at in ranked[:HARDEST_KEPT]]
    assert not client.exists(keys.TURNS)
