"""Pause, resume, cancel, retry and delete, against a real Redis."""

import pytest

from fcq.solver.deals import deal
from fcq.solver.model.errors import InputError
from fcq.solver.model.outcome import Outcome
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Limits, Settings
from fcq.solver.solving.solver import Solver
from fcq.workers import JobError, ServerError
from fcq.workers.store import keys
from fcq.workers.store.keys import JobKeys
from fcq.workers.store.reading import Store
from fcq.workers.worker.work_loop import WorkLoop

FILES = [(f"{number}.txt", deal(number, Rules(), "microsoft")) for number in range(1, 21)]
DEALS = "21-200,11982"


@pytest.fixture
def submit(queue, finish):
    """A finished job. With the limit of a median deal, about half of its boards are undecided."""
    costs = sorted(each.states for each in Solver(Settings()).solve_deals(range(1, 201), pause_after=1e9))

    def submit(keep="solutions", max_states=costs[100]):
        job = queue.submit(FILES, DEALS, settings=Settings(limits=Limits(max_states=max_states)), keep=keep)
        finish()
        return job

    return submit


def results(queue, job):
    return [
        (record.source or record.deal, record.outcome._replace(seconds=None))
        for record in queue.results(job, wait=False)
    ]


def totals(queue, job):
    status = queue.status(job)
    counters = status.summary.counters
    untimed = {name: count for name, count in counters.items() if not name.startswith(("time:", "micro"))}
    return status.state, untimed, sum(status.summary.times.values()), [r.deal for r in queue.hardest(job)]


def test_a_pause_fixes_the_counts_and_resume_loses_nothing(queue, leases, finish):
    job = queue.submit(deals="1-50")
    chunk = leases.claim()
    assert [queue.pause(job), queue.pause(job)] == [True, False]
    assert not leases.commit(chunk, chunk.solved([Outcome("unsolvable")] * 4))
    assert (leases.claim(), queue.wait(job).state) == (None, "paused")
    assert [queue.resume(job), queue.resume(job)] == [True, False]
    finish()
    assert [record.deal for record in queue.results(job, only=["solved"])] == list(range(1, 51))
    assert [queue.pause(job), queue.resume(job), queue.cancel(job), queue.retry(job)] == [False] * 4


def test_cancel_keeps_the_results(queue, leases):
    job = queue.submit(deals="1-50")
    held = leases.claim()
    WorkLoop(leases).work(seconds=0)
    assert queue.cancel(job)
    assert (leases.renew(held), leases.claim()) == (False, None)
    assert [record.deal for record in queue.results(job)] == [5, 6, 7, 8]
    assert queue.status(job).summary.pending == 46


def test_delete_leaves_nothing_even_with_work_in_hand_and_redis_full(queue, client, leases, submit):
    job = submit()
    queue.retry(job)
    chunk = leases.claim()
    client.config_set("maxmemory", 1)
    queue.delete(job)
    assert not leases.commit(chunk, chunk.handed_back())
    assert set(client.keys()) == {keys.SERIAL.encode(), keys.LAST_HEARD.encode()}
    with pytest.raises(JobError, match="deleted"):
        queue.pause(job)


def test_a_reader_is_told_when_results_go_missing(queue, client, submit):
    job = submit()
    client.zremrangebyrank(JobKeys.of(job.id).blocks, 1, 1)
    with pytest.raises(ServerError, match="lost results"):
        list(queue.results(job))


@pytest.mark.parametrize("keep", ["solutions", "verdicts"])
def test_a_retry_ends_as_one_deep_pass_would_have(queue, finish, submit, monkeypatch, keep):
    deep, job = submit(keep, max_states=None), submit(keep)
    undecided = queue.status(job).summary.count("undecided")
    before = [record.outcome for record in queue.results(job, only=["solved"])]
    assert queue.retry(job)
    summary = queue.status(job).summary
    assert (summary.pending, summary.count("undecided")) == (undecided, 0)
    assert [record.outcome for record in queue.results(job, wait=False)] == before

    searched = []

    class Counting(Solver):
        def solve(self, board):
            searched.append(board)
            return super().solve(board)

        def solve_deals(self, deals, pause_after):
            searched.extend(deals)
            return super().solve_deals(deals, pause_after)

    monkeypatch.setattr("fcq.workers.worker.work_loop.Solver", Counting)
    finish()
    assert 50 < len(searched) == undecided
    assert (results(queue, job), totals(queue, job)) == (results(queue, deep), totals(queue, deep))
    assert queue.job(job.name).settings.limits == Limits()
    assert not queue.retry(job)


def test_a_retry_that_is_cut_up_between_workers_counts_each_board_once(queue, leases, finish, submit):
    deep, job = submit(max_states=None), submit()
    queue.retry(job)
    *_, last = chunks = list(iter(leases.claim, None))
    for chunk in chunks[:-1]:
        leases.commit(chunk, chunk.split(3))
    first_board = next(r for r in queue.results(deep) if r.deal == last.offsets[0] + 1)
    leases.commit(last, last.solved([first_board.outcome]))
    finish()
    assert (results(queue, job), totals(queue, job)) == (results(queue, deep), totals(queue, deep))


def test_a_retry_takes_failed_boards_and_a_board_may_stay_undecided(queue, leases, finish):
    job = queue.submit(deals="11982")
    chunk = leases.claim()
    leases.commit(chunk, chunk.solved([Outcome("failed", error="a fault")]))
    for limits, verdict in [(Limits(max_states=5), "undecided"), (None, "unsolvable")]:
        assert queue.retry(job, limits)
        finish()
        assert [(r.verdict, r.outcome.error) for r in queue.results(job)] == [(verdict, None)]
        assert queue.status(job).summary.count(verdict) == queue.status(job).summary.done == 1


def test_a_retry_keeps_every_setting_but_the_limits(queue, finish):
    settings = Settings(rules=Rules(cells=3), limits=Limits(max_states=1), numbering="pysol")
    job = queue.submit(deals="1", settings=settings)
    finish()
    queue.retry(job, Limits(max_seconds=9))
    assert vars(queue.job().settings) == vars(settings) | {"limits": Limits(max_seconds=9)}


def test_cancelling_a_retry_brings_back_the_earlier_records(queue, submit):
    job = submit()
    before = results(queue, job)
    queue.retry(job)
    for state in ("running", "paused"):
        with pytest.raises(JobError, match=state):
            queue.retry(job)
        queue.pause(job)
    queue.cancel(job)
    assert (results(queue, job), queue.status(job).summary.pending) == (before, 0)


def test_a_retry_of_a_cancelled_job_leaves_its_pending_boards_alone(queue, leases, finish, tmp_path):
    job = queue.submit(deals="1-8589934591", settings=Settings(limits=Limits(max_states=1)))
    leases.claim()
    WorkLoop(leases).work(seconds=0)
    queue.cancel(job)
    queue.export(job, tmp_path / "job.fcq")
    for each in (job, queue.import_job(tmp_path / "job.fcq", "copy")):
        queue.retry(each)
        finish()
        assert [(r.deal, r.verdict) for r in queue.results(each)] == [(n, "solved") for n in (5, 6, 7, 8)]
        assert queue.status(each).state == "cancelled"


def test_a_job_exported_while_a_retry_rewrites_it_goes_on_elsewhere(
    queue, client, leases, finish, submit, tmp_path, monkeypatch
):
    deep, job = submit(max_states=None), submit()
    queue.retry(job)
    WorkLoop(leases).work(seconds=0)
    read = Store._blocks
    with monkeypatch.context() as patch:
        patch.setattr(Store, "_blocks", lambda *args: finish() or read(*args))
        pending = queue.export(job, tmp_path / "job.fcq").summary.pending
    assert (queue.status(job).state, client.keys(keys.SNAPSHOT + "*")) == ("done", [])
    copy = queue.import_job(tmp_path / "job.fcq", "copy")
    assert queue.status(copy).summary.pending == pending > 0
    finish()
    assert (results(queue, copy), totals(queue, copy)) == (results(queue, deep), totals(queue, deep))


def test_a_retry_that_begins_under_an_export_spoils_no_file(queue, finish, submit, tmp_path, monkeypatch):
    job, read = submit(), Store._blocks
    monkeypatch.setattr(Store, "_blocks", lambda *args: (queue.retry(job), finish()) and read(*args))
    with pytest.raises(JobError, match="read them again"):
        queue.export(job, tmp_path / "job.fcq")
    assert list(tmp_path.iterdir()) == []


def test_the_rate_and_the_time_left_come_from_recent_work(queue, client, leases):
    job = queue.submit(deals="1-404")
    chunk = leases.claim()
    leases.commit(chunk, chunk.solved([Outcome("unsolvable")] * 4, seconds=2))
    assert queue.status(job).rate is None  # no worker is left
    leases.claim()
    client.hset(JobKeys.of(job.id).job, "mark", f"{client.time()[0] - 100_000} 0")
    status = queue.status(job)
    assert (status.rate, status.seconds_left) == pytest.approx((4e-5, 1e7), rel=0.01)
    assert status.seconds_a_board == 0.5
    queue.pause(job)
    assert (queue.status(job).rate, queue.status(job).seconds_left) == (None, None)


def costliest(queue, job):
    ranked = sorted(queue.results(job, wait=False), key=lambda record: -record.outcome.states)
    return [(record.deal, record.outcome.states) for record in ranked[:10]]


@pytest.mark.parametrize("is_moved", [False, True])
@pytest.mark.parametrize("is_cancelled", [False, True])
def test_the_hardest_are_the_hardest_after_a_retry_with_a_lower_limit(
    queue, leases, finish, tmp_path, is_moved, is_cancelled
):
    job = queue.submit(deals="1-1200", settings=Settings(rules=Rules(cells=3), limits=Limits(max_states=300)))
    finish()
    if is_moved:
        queue.export(job, tmp_path / "job.fcq")
        job = queue.import_job(tmp_path / "job.fcq", "copy")
    queue.retry(job, Limits(max_states=60))
    if is_cancelled:
        for _ in range(3):
            WorkLoop(leases).work(seconds=0)
        queue.cancel(job)
    finish()
    assert [(record.deal, record.outcome.states) for record in queue.hardest(job)] == costliest(queue, job)


def test_a_retry_never_changes_the_records_under_a_slow_reader(queue, finish, submit, monkeypatch):
    monkeypatch.setattr("fcq.workers.store.reading.BLOCKS_A_READ", 1)
    job = submit()
    records = queue.results(job)
    next(records)
    queue.retry(job)
    finish()
    with pytest.raises(JobError, match="retried or resumed while its results were being read"):
        list(records)


def test_an_unknown_verdict_is_refused_at_once(queue):
    with pytest.raises(InputError, match="unknown verdict 'lost'"):
        queue.results(queue.submit(deals="1"), only=["lost"])


def test_the_rate_is_not_measured_across_a_time_with_no_worker(queue, client, leases):
    job = queue.submit(deals="1-404")
    WorkLoop(leases).work(seconds=0)
    long_ago = client.time()[0] - 100_000
    client.hset(JobKeys.of(job.id).job, "mark", f"{long_ago} 0")
    client.hset(keys.LAST_HEARD, "heard", long_ago)
    WorkLoop(leases).work(seconds=0)
    leases.claim()
    assert queue.status(job).rate > 0.1
