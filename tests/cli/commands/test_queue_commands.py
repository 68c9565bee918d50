"""The queue's commands as users run them: real processes, a real Redis and real workers."""

import json
import signal

import pytest

from fcq.solver.deals import deal
from fcq.solver.model.rules import Rules
from fcq.workers.servers.private import lifecycle


def records(result):
    return [json.loads(line) | {"seconds": None} for line in result.stdout.splitlines()]


@pytest.fixture
def board(tmp_path):
    path = tmp_path / "24.txt"
    path.write_text(str(deal(24, Rules(), "microsoft")))
    return path


def test_a_shared_server_and_a_worker_give_what_solve_gives(
    shared, home, board, run_fcq, start_fcq, monkeypatch
):
    inputs = (board, "--deals", "1-40,11982,1941,98714")
    submitted = run_fcq("submit", *inputs)
    assert submitted.stdout == "job-1\n"
    assert "No worker is running" in submitted.stderr
    assert "keeping solutions" in submitted.stderr
    partial = run_fcq("results", "--no-wait", "--summary", "--format", "json", status=3)
    assert json.loads(partial.stdout)["pending"] == 44

    monkeypatch.setenv("CELERY_BROKER_URL", "memory://")  # some other app's
    worker = start_fcq("worker", "--concurrency", 2)
    results = run_fcq("results", "--format", "jsonl")
    assert "job-1" in results.stderr
    assert records(results) == records(run_fcq("solve", *inputs, "--format", "jsonl"))
    assert run_fcq("status").stdout.splitlines()[1].split()[:5] == ["job-1", "done", "44", "43", "1"]
    assert list(home.folder.iterdir()) == []
    worker.terminate()
    assert (worker.communicate()[0], worker.returncode) == ("", 0)


def test_a_reader_that_leaves_early_causes_no_noise(queue, worker, start_fcq):
    queue.submit(deals="1-2000")
    process = start_fcq("results", "--format", "jsonl")
    assert json.loads(process.stdout.readline())["deal"] == 1
    process.stdout.close()
    assert process.wait() == 0
    assert "Error" not in process.stderr.read()


def test_each_mistake_gets_one_line(queue, run_fcq, board, tmp_path):
    assert "no jobs yet" in run_fcq("results", status=2).stderr
    queue.submit(deals="1", name="taken")
    for args, status, words in [
        (("results", "nothing"), 2, "no job named 'nothing'"),
        (("submit", "--deals", "1", "--name", "taken"), 2, "already a job named 'taken'"),
        (("submit", "--deals", "9-1"), 2, "backwards"),
        (("import", board), 2, "not a file from `fcq export`"),
        (("export", "taken", tmp_path / "no" / "job.fcq"), 1, "no/job.fcq: No such file"),
        (("worker", "--redis-url", f"unix://:hunter@{tmp_path}/none"), 1, "cannot reach Redis at unix:///"),
    ]:
        result = run_fcq(*args, status=status)
        assert (result.stdout, result.stderr.count("\n")) == ("", 1)
        assert words in result.stderr


def test_a_bad_board_queues_nothing(queue, run_fcq, board, tmp_path):
    (tmp_path / "bad.txt").write_text("4C 2C\n")
    assert "bad.txt" in run_fcq("submit", tmp_path, status=2).stderr
    assert list(queue.jobs()) == []
    run_fcq("submit", tmp_path, "--skip-invalid")
    assert queue.job().total == 1


def test_commands_started_at_once_share_a_private_server_whose_results_outlive_it(
    redis_program, home, board, start_fcq, run_fcq, tmp_path
):
    submits = [start_fcq("submit", board), start_fcq("submit", board)]
    assert sorted(process.communicate()[0] for process in submits) == ["job-1\n", "job-2\n"]
    before = run_fcq("results", "job-2").stdout
    assert "solved in" in before
    assert "Stopped" in run_fcq("stop").stderr
    assert not lifecycle.is_running(home)
    assert "not running" in run_fcq("stop").stderr

    run_fcq("export", "job-2", tmp_path / "job.fcq")
    assert run_fcq("import", tmp_path / "job.fcq", "--name", "copy").stdout == "copy\n"
    assert run_fcq("results").stdout == before
    described = json.loads(run_fcq("status", "copy", "--format", "json").stdout)
    assert (described["state"], described["solved"], described["files"]) == ("done", 1, 1)


def test_without_redis_submit_solves_in_the_foreground(no_redis, home, board, run_fcq):
    submitted = run_fcq("submit", board, "--deals", "1-5000")
    assert (submitted.stdout, submitted.stderr.count("redis-server")) == ("job-1\n", 1)
    (saved,) = home.saved_jobs()
    written = saved.stat().st_mtime_ns
    (home.saved / "damaged.fcq").write_text("rubbish")
    result = run_fcq("results", "--no-wait", "--format", "csv")
    assert result.stdout.count(",solved,") == 5001
    assert "damaged.fcq" in result.stderr
    assert saved.stat().st_mtime_ns == written


def test_without_redis_an_interrupted_job_is_saved_and_finished_later(no_redis, start_fcq, run_fcq):
    process = start_fcq("submit", "--deals", "1-60000", "--max-states", 20, "--wait", "--format", "csv")
    process.stdout.readline()  # the header
    assert ",1,microsoft," in process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert "`fcq results` goes on" in process.communicate()[1]
    assert process.returncode == 130
    (job,) = json.loads(run_fcq("status", "--format", "json").stdout)["jobs"]
    assert job["pending"] < job["total"]
    summary = json.loads(run_fcq("results", "--summary", "--format", "json").stdout)
    assert summary["solved"] + summary["undecided"] == 60000


def test_redis_takes_in_the_saved_jobs_once_it_is_installed(redis_program, no_redis, home, run_fcq):
    before = run_fcq("submit", "--deals", "1-3", "--wait").stdout
    no_redis()
    result = run_fcq("results")
    assert (result.stdout, home.saved_jobs()) == (before, [])
    assert "Moved the saved job job-1" in result.stderr
    assert run_fcq("submit", "--deals", "1").stdout == "job-2\n"
