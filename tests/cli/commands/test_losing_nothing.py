"""No command destroys what was not named, and none leaves half of its work behind."""

import json
import os
import signal
import sys

import pytest

from fcq.solver import Limits, Settings
from fcq.solver.files import replacing
from fcq.solver.machine import MIB
from fcq.workers.store import heartbeats, staging
from fcq.workers.store.leases import Leases
from fcq.workers.worker import work_loop
from fcq.workers.worker.work_loop import WorkLoop


def work(client, chunks=sys.maxsize):
    loop = WorkLoop(Leases(client, "tester"))
    while chunks and loop.work(0):
        chunks -= 1


def test_an_export_replaces_only_an_earlier_one_of_its_job(queue, client, fcq, tmp_path):
    path, early = tmp_path / "jobs.fcq", tmp_path / "early.fcq"
    queue.submit(deals="1-10", name="one")
    fcq("export", "one", early)
    fcq("export", "one", path)
    work(client)
    fcq("export", "one", path)
    only_copy = path.read_bytes()
    fcq("delete", "one")
    for name in ("two", "one"):
        queue.submit(deals="11-12", name=name)
        assert "holds another job, 'one'" in fcq("export", name, path, status=2).stderr
    fcq("delete", "one")
    fcq("import", early)
    assert "--force" in fcq("export", "one", path, status=2).stderr
    assert path.read_bytes() == only_copy
    work(client)
    fcq("export", "one", path)
    fcq("export", "two", path, "--force")
    assert queue.import_job(path, "copy").total == 2


def test_the_next_export_removes_what_a_killed_one_left_but_not_a_running_ones(
    queue, fcq, start_fcq, tmp_path
):
    queue.submit(deals="1", name="job")
    killed = "import os; os.fsync = lambda _: os.kill(os.getpid(), 9); from fcq.cli.main import main; main()"
    assert (
        start_fcq("export", "job", tmp_path / "a", program=[sys.executable, "-P", "-c", killed]).wait() == -9
    )
    assert len(list(tmp_path.iterdir())) == 1
    with replacing(tmp_path / "running"):
        fcq("export", "job", tmp_path / "b")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["b", "running"]


def test_a_bracket_is_no_pattern_for_delete(queue, fcq):
    for name in ("run1", "run[1]", "run1/a", "run[1]/a"):
        queue.submit(deals="1", name=name)
    fcq("delete", "run[1]", "--yes")
    assert "no job named 'run[1]'" in fcq("delete", "run[1]", "--yes", status=2).stderr
    fcq("delete", "run[1]/*", "--yes")
    assert queue.names() == ["run1", "run1/a"]


@pytest.mark.parametrize("is_moved", [False, True])
def test_a_cancelled_job_goes_on_and_counts_each_deal_once(queue, client, fcq, tmp_path, is_moved):
    job, leases = queue.submit(deals="1-3000", name="sweep"), Leases(client, "slow")
    held = leases.claim()
    work(client, chunks=1)
    leases.claim()
    work(client, chunks=1)
    fcq("cancel", "sweep")
    if is_moved:
        queue.export(job, tmp_path / "sweep")
        job = queue.import_job(tmp_path / "sweep", "moved")
    assert "Resumed" in fcq("resume", job.name).stderr
    assert not leases.commit(held, held.handed_back())
    work(client)
    assert [record.deal for record in queue.results(job)] == list(range(1, 3001))
    assert (queue.status(job).state, queue.status(job).summary.count("solved")) == ("done", 3000)


def test_a_cancelled_retry_goes_on_under_its_limits(queue, client):
    job = queue.submit(deals="1-9", settings=Settings(limits=Limits(max_states=1)))
    work(client)
    assert queue.retry(job) and queue.cancel(job) and queue.resume(job)
    work(client)
    assert queue.status(job).summary.count("solved") == 9 and len(queue.job().earlier_limits) == 1


@pytest.mark.parametrize("is_moved", [False, True])
def test_a_retry_checks_a_loss_that_a_small_worker_could_not(
    queue, client, fcq, tmp_path, monkeypatch, is_moved
):
    job = queue.submit(deals="11981-11983", settings=Settings(certify=True), name="lost")
    with monkeypatch.context() as patch:
        patch.setattr(work_loop, "_within", lambda *_: Settings(certify=True, certify_memory=MIB))
        work(client)
    (before,) = queue.results(job, only=["unsolvable"])
    assert before.outcome.certified is False
    assert "queued for the checker" in fcq("retry", "lost", "--max-states", 1).stderr
    if is_moved:
        queue.export(job, tmp_path / "lost")
        job = queue.import_job(tmp_path / "lost", "moved")
    work(client)
    (after,) = queue.results(job, only=["unsolvable"])
    assert after.outcome == before.outcome._replace(certified=True)
    summary = json.loads(fcq("results", job.name, "--summary", "--format", "json").stdout)
    assert [summary[name] for name in ("solved", "unsolvable", "certified")] == [2, 1, 1]
    assert not queue.retry(job)


@pytest.mark.parametrize("fault", ["Ctrl-C", "a name is taken"])
def test_a_study_is_queued_whole_or_not_at_all(queue, client, fcq, monkeypatch, fault):
    complete, study = (
        staging.StagedJob.complete,
        ["submit", "--deals", "1-9", "--freecells-num", "0-4", "--name", "grid"],
    )

    def disturbed(self, job):
        complete(self, job)
        if job.settings.rules.cells == 4 and fault == "Ctrl-C":
            raise KeyboardInterrupt
        if job.settings.rules.cells == 4 and job.total == 9:
            queue.submit(deals="1", name="grid/cells=3")

    with monkeypatch.context() as patch:
        patch.setattr(staging.StagedJob, "complete", disturbed)
        assert fcq(*study, status=130 if fault == "Ctrl-C" else 2).stdout == ""
    assert queue.names() == ["grid/cells=3"] * (fault != "Ctrl-C")
    for job in queue.jobs():
        queue.delete(job)
    assert client.keys("fcq:job:*") == []
    assert fcq(*study).stdout.split() == queue.names() == [f"grid/cells={cells}" for cells in range(5)]


def test_a_worker_that_goes_silent_is_not_reported_as_drained(queue, worker, fcq, wait_until, monkeypatch):
    wait_until(queue.worker_count)
    os.killpg(worker.pid, signal.SIGSTOP)
    monkeypatch.setattr(heartbeats, "SILENT_SECONDS", 1)
    assert "went silent" in fcq("drain", "--wait", status=1).stderr
    assert "went silent" in fcq("drain", "--wait", status=1).stderr


def test_drain_sits_out_a_redis_that_restarts_with_nothing(shared, queue, worker, start_fcq, wait_until):
    wait_until(queue.worker_count)
    os.killpg(worker.pid, signal.SIGSTOP)
    drain = start_fcq("drain", "--wait")
    wait_until(lambda: shared.socket.exists() and queue._store.client.keys("fcq:mark:*"))
    shared.kill()
    assert any("Lost Redis" in line for line in drain.stderr)
    shared.start()
    wait_until(lambda: queue._store.client.keys("fcq:mark:*"))
    assert drain.poll() is None
    os.killpg(worker.pid, signal.SIGCONT)
    assert (worker.wait(), drain.wait()) == (0, 0)
