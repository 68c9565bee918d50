"""The Lua scripts and the work loop, against a real Redis."""

import json

import pytest
import redis

from fcq.solver.deals import deal
from fcq.solver.model.outcome import Outcome
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Settings
from fcq.solver.solving.solver import Solver
from fcq.workers import FormatError
from fcq.workers.store import keys
from fcq.workers.store.keys import JobKeys
from fcq.workers.store.leases import Leases

LOST = Outcome("unsolvable", states=1)


def lose(leases, chunk, boards):
    return leases.commit(chunk, chunk.solved([LOST] * boards))


def run_out(client, chunk):
    assert client.zadd(JobKeys.of(chunk.job.id).leases, {chunk.lease: 1}, xx=True, ch=True)


def test_a_chunk_counts_once_however_often_it_is_committed(queue, leases):
    job = queue.submit(deals="1-3")
    chunk = leases.claim()
    assert [lose(leases, chunk, 3) for _ in range(2)] == [True, False]
    status = queue.status(job)
    assert (status.state, status.summary.done, leases.claim()) == ("done", 3, None)


def test_a_lease_that_ran_out_passes_to_another_worker_and_the_first_is_shut_out(queue, client, leases):
    job = queue.submit(deals="1-2")
    frozen, other = leases.claim(), Leases(client, "other")
    assert other.claim() is None
    run_out(client, frozen)
    taken = other.claim()
    assert (taken.span, taken.expiries) == (frozen.span, 1)
    assert not leases.renew(frozen)
    assert not lose(leases, frozen, 2)
    assert queue.status(job).summary.done == 0


def test_renewing_keeps_a_lease_until_the_job_stops_running(queue, client, leases):
    job = queue.submit(deals="1")
    chunk = leases.claim()
    run_out(client, chunk)
    assert leases.renew(chunk)
    assert leases.claim() is None
    queue.pause(job)
    assert not leases.renew(chunk)


def test_the_rest_of_a_slow_chunk_goes_back_in_halves(queue, leases):
    job = queue.submit(deals="1-4")
    lose(leases, leases.claim(), 2)
    assert queue.status(job).state == "running"
    assert [(chunk.span, chunk.expiries) for chunk in iter(leases.claim, None)] == [
        (range(2, 3), 0),
        (range(3, 4), 0),
    ]


def test_jobs_take_turns_and_a_new_one_goes_first(queue, leases):
    for name in "ab":
        queue.submit(deals="1-8589934591", name=name)
    first, second = leases.claim().job.name, leases.claim().job.name
    queue.submit(deals="1-8589934591", name="c")
    assert {first, second} == {"a", "b"}
    assert [leases.claim().job.name for _ in range(6)] == ["c", first, second, "c", first, second]


def test_a_job_of_long_searches_does_not_gather_every_core(queue, leases):
    queue.submit(deals="1-1000", name="slow")
    leases.claim()
    queue.submit(deals="1-1000", name="quick")
    for _ in range(5):
        chunk = leases.claim()
        assert chunk.job.name == "quick"
        lose(leases, chunk, 4)


def test_after_an_outage_of_redis_the_holder_of_a_lease_may_still_renew_it(queue, client, leases):
    queue.submit(deals="1")
    patient = Leases(client, "other", seconds=3600)
    chunk = leases.claim()
    run_out(client, chunk)
    client.hset(keys.LAST_HEARD, "heard", 1)
    assert patient.claim() is None
    assert leases.renew(chunk)


def test_offsets_stay_exact_in_the_largest_job(queue, client, leases):
    job = queue.submit(deals=f"1-{10**15}", settings=Settings(numbering="pysolfc"))
    client.hset(JobKeys.of(job.id).job, "cursor", 10**15 - 3)
    chunk = leases.claim()
    lose(leases, chunk, 3)
    assert [record.deal for record in queue.results(job)] == [10**15 - 2, 10**15 - 1, 10**15]


def test_results_that_are_there_can_be_read_past_a_gap(queue, leases):
    job = queue.submit(deals="1-20")
    _, second = leases.claim(), leases.claim()
    lose(leases, second, 4)
    assert [record.deal for record in queue.results(job, wait=False)] == [5, 6, 7, 8]
    assert queue.status(job).summary.pending == 16


def test_a_board_that_raises_fails_alone_and_says_why(queue, finish, monkeypatch):
    class Faulty(Solver):
        def solve_deals(self, deals, pause_after):
            if 7 in deals:
                raise RuntimeError("a fault")
            return super().solve_deals(deals, pause_after)

    monkeypatch.setattr("fcq.workers.worker.work_loop.Solver", Faulty)
    job = queue.submit(deals="1-60")
    finish()
    failed = [(record.deal, record.outcome.error) for record in queue.results(job, only=["failed"])]
    assert failed == [(7, "RuntimeError: a fault")]
    assert queue.status(job).summary.count("solved") == 59


@pytest.mark.parametrize("change", ["format", "settings"])
def test_a_job_from_a_later_release_is_left_alone(queue, client, finish, change):
    later, plain = queue.submit(deals="1-9", name="later"), queue.submit(deals="1-9")
    spec = json.loads(later.spec())
    spec["settings"]["from_the_future"] = True
    client.hset(
        JobKeys.of(later.id).job, *{"format": ("format", 99), "settings": ("spec", json.dumps(spec))}[change]
    )
    finish()
    assert (queue.status(later).summary.done, queue.status(plain).state) == (0, "done")
    complaints = []
    leases = Leases(client, "tester", on_unreadable=complaints.append)
    assert [leases.has_offer(), leases.claim(), leases.has_jobs()] == [False, None, False]
    assert ["job later" in str(error) for error in complaints] == [True]
    with pytest.raises(FormatError):
        queue.job("later")


def test_a_full_redis_starts_no_work_but_takes_what_is_in_hand(queue, client, leases):
    job = queue.submit(deals="1-100")
    chunk = leases.claim()
    client.config_set("maxmemory", 1)
    with pytest.raises(redis.ResponseError, match="> 'maxmemory'"):  # Redis 6 wraps the error
        leases.claim()
    assert leases.renew(chunk)
    assert lose(leases, chunk, 4)
    client.config_set("maxmemory", 0)
    assert (queue.status(job).summary.done, leases.claim().span.start) == (4, 4)


@pytest.mark.parametrize("keep", ["solutions", "verdicts"])
def test_the_hardest_boards_are_known_without_reading_the_results(queue, client, finish, keep):
    board = deal(24, Rules(), "microsoft")
    job = queue.submit([("a.txt", board)], "1-500", keep=keep)
    finish()
    solver = Solver(Settings())
    outcomes = [solver.solve(board), *solver.solve_deals(range(1, 501), pause_after=1e9)]
    ranked = sorted(zip(["a.txt", *range(1, 501)], outcomes, strict=True), key=lambda pair: -pair[1].states)
    hardest = queue.hardest(job)
    assert [(each.source or each.deal, each.outcome.states) for each in hardest] == [
        (name, outcome.states) for name, outcome in ranked[:10]
    ]
    assert bool(hardest[-1].moves) == (keep == "solutions")
    assert not client.exists(keys.TURNS)
