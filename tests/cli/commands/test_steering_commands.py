"""Status, steering, health and metrics, as users run them."""

import json
import socket
from urllib.request import ProxyHandler, build_opener

import pytest
from prometheus_client.parser import text_string_to_metric_families

from fcq.solver import Settings
from fcq.solver.model.outcome import Outcome
from fcq.solver.version import VERSION
from fcq.workers.job import FORMAT
from fcq.workers.store import heartbeats, scripts
from fcq.workers.store.leases import Leases

ODD_NAME = 'a "b" \\ {c}'


def jobs(fcq):
    return json.loads(fcq("status", "--format", "json").stdout)["jobs"]


def samples(text):
    families = text_string_to_metric_families(text)
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


@pytest.fixture
def busy(queue, client):
    """A job of 104 deals with four done in two seconds, and a worker that holds the next four."""
    queue.submit(deals="1-104", name=ODD_NAME)
    worker = heartbeats.Worker("far\x1b[2Jaway", 7, VERSION, 3, 1 << 29, FORMAT)
    leases = Leases(client, worker.name, seconds=3600)
    chunk = leases.claim()
    leases.commit(chunk, chunk.solved([Outcome("unsolvable", states=1)] * 4, seconds=2))
    leases.claim()
    client.zadd(
        "fcq:workers", {json.dumps(vars(worker) | {"from_a_later_release": 1}): scripts.now(client) + 3600}
    )


def test_status_shows_jobs_and_workers(fcq, busy):
    described = json.loads(fcq("status", "--format", "json").stdout)
    (job,), (worker,) = described["jobs"], described["workers"]
    assert (job["unsolvable"], job["pending"], job["rate"] > 0, job["seconds_left"] >= 0) == (
        4,
        100,
        True,
        True,
    )
    assert (worker["version"], worker["work"]) == (
        VERSION,
        [
            {"job": ODD_NAME, "first": 5, "last": 8}
            | dict.fromkeys(("board", "seconds", "states", "memory", "phase"))
        ],
    )
    text = fcq("status").stdout
    assert "/s" in text
    assert "far\\x1b[2Jaway" in text
    assert f"{ODD_NAME} (1 chunk)" in text
    one = fcq("status", ODD_NAME)
    assert "--max-memory 1GiB" in one.stdout
    assert "only 512 MiB" in one.stderr


def test_a_worker_that_died_is_listed_as_silent(fcq, client):
    client.zadd("fcq:workers", {json.dumps(vars(heartbeats.Worker.here(1, 1))): scripts.now(client) - 200})
    assert fcq("status").stdout.endswith("min ago  silent\n")
    assert "no worker on" in fcq("health", "--worker", status=1).stderr


def test_watching_a_job_ends_when_it_does(queue, start_fcq):
    job = queue.submit(deals="1-9", name="watched")
    watcher = start_fcq("status", "watched", "--watch", "--format", "json")
    first = json.loads(watcher.stdout.readline())
    assert (first["state"], first["warning"][:9]) == ("running", "No worker")
    queue.cancel(job)
    assert [json.loads(line)["state"] for line in watcher.stdout][-1] == "cancelled"
    assert watcher.wait() == 0


def test_a_reader_is_told_when_somebody_else_pauses_its_job(queue, start_fcq):
    job = queue.submit(deals="1-9")
    reader = start_fcq("results")
    assert any("No worker" in line for line in reader.stderr)
    queue.pause(job)
    assert ("is now paused" in reader.stderr.read(), reader.wait()) == (True, 3)


def test_steering_says_what_it_did(fcq, queue):
    queue.submit(deals="1-9", name="j")
    for command, status, words in [
        ("retry", 2, "still running"),
        ("pause", 0, "Paused job j, with 9 pending"),
        ("pause", 0, "already paused"),
        ("results", 3, "paused"),
        ("resume", 0, "Resumed"),
        ("cancel", 0, "keeping 0 results of 9"),
        ("retry", 0, "nothing to retry"),
        ("resume", 0, "Resumed"),
        ("delete", 0, "Deleted job j"),
        ("delete", 2, "no job named 'j'"),
    ]:
        assert words in fcq(command, "j", status=status).stderr
    assert "Missing argument" in fcq("delete", status=2).stderr


def test_a_sweep_is_a_quick_pass_and_a_deeper_one(fcq, worker):
    quick = fcq(
        "submit", "--deals", "11980-11984", "--max-states", 1, "--name", "sweep", "--wait", "--summary"
    )
    assert "5 undecided" in quick.stdout
    deep = fcq(
        "retry", "sweep", "--max-memory", "512MiB", "--wait", "--only", "unsolvable", "--format", "json"
    )
    assert "5 boards queued again, with --max-memory 512MiB" in deep.stderr
    report = json.loads(deep.stdout)
    assert ([each["deal"] for each in report["results"]], report["summary"]["solved"]) == ([11982], 4)
    assert "1 worker alive" in fcq("health", "--worker").stdout


def test_without_redis_steering_reaches_a_running_command_and_the_saved_jobs(no_redis, home, fcq, start_fcq):
    submit = start_fcq("submit", "--deals", "1-8589934591", "--max-states", 1, "--wait", "--format", "csv")
    submit.stdout.readline()  # the header
    submit.stdout.readline()
    fcq("pause", "job-1")
    submit.stdout.close()
    submit.wait()
    for command, state in [("status", "paused"), ("resume", "running"), ("cancel", "cancelled")]:
        fcq(command, "job-1")
        assert jobs(fcq)[0]["state"] == state
    fcq("delete", "job-1")
    assert (jobs(fcq), home.saved_jobs()) == ([], [])


def test_without_redis_a_retry_runs_in_the_foreground(no_redis, fcq):
    fcq("submit", "--deals", "11981-11983", "--max-states", 1)
    fcq("retry", "job-1")
    assert [(job["state"], job["solved"], job["unsolvable"]) for job in jobs(fcq)] == [("done", 2, 1)]


def test_metrics_give_a_backlog_and_keep_names_as_text(fcq, queue, busy):
    queue.pause(queue.submit(deals="1-1000"))
    found = samples(fcq("metrics").stdout)
    names = ("up", "writable", "backlog_boards", "backlog_seconds", "workers", "slots", "slots_busy")
    assert [found[f"fcq_{name}",] for name in names] == [1, 1, 100, 50, 1, 3, 1]
    assert (found["fcq_job_boards", ODD_NAME, "unsolvable"], found["fcq_job_state", "job-1", "paused"]) == (
        4,
        1,
    )


def test_served_metrics_outlive_redis_and_then_give_no_backlog(shared, fcq, start_fcq):
    server = start_fcq("metrics", "--port", 0)
    url = server.stderr.readline().split()[-1]

    def scrape():
        with build_opener(ProxyHandler({})).open(url) as reply:
            return samples(reply.read().decode())

    assert scrape()["fcq_backlog_boards",] == 0
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot serve" in fcq("metrics", "--port", taken.getsockname()[1], status=1).stderr
    shared.kill()
    assert scrape() == {("fcq_up",): 0}
    assert "cannot reach Redis" in fcq("health", status=1).stderr
    server.terminate()
    assert server.wait() == 0


def test_status_gives_a_job_s_options_as_they_are_typed(fcq, queue):
    queue.submit(deals="1", name="a", settings=Settings(goal="optimal", fewest_cells=True))
    assert "Options    --optimal --fewest-cells\n" in fcq("status", "a").stdout


def test_status_of_one_job_does_not_read_the_others(fcq, queue, client, busy):
    def calls():
        client.config_resetstat()
        assert "(1 chunk)" in fcq("status", "job-1").stdout
        return client.info("commandstats")["cmdstat_hmget"]["calls"]

    queue.submit(deals="1")
    alone = calls()
    for _ in range(20):
        queue.submit(deals="1")
    assert calls() == alone


@pytest.mark.parametrize("job", [(), ("sweep",)])
def test_status_fits_a_narrow_terminal_and_leaves_no_figure_out(fcq, queue, busy, monkeypatch, job):
    queue.submit(deals="1-8589934591", name="sweep")
    queue.submit(deals="1", name="a long name, " * 9 + "the end")
    monkeypatch.setenv("COLUMNS", "80")
    text = fcq("status", *job).stdout
    assert max(map(len, text.splitlines())) <= 80
    assert (text.count("8,589,934,591"), "idle" in text or "chunk" in text) == (2, True)
    assert job or "the end" in text
