"""Homes that earlier releases made, with Redis 7.0, beside what those releases printed for each job.

Never write these files again: they stand for the data that users hold.
"""

import gzip
import json
import shutil
from pathlib import Path

import pytest
from programs import lacking

from fcq.solver import Limits
from fcq.workers import connect
from fcq.workers.servers import programs
from fcq.workers.servers.private import aof

OLD_HOME, HOME_2 = (Path(__file__).with_name(f"format-{number}-home") for number in (1, 2))
JOBS_2 = ["repeats", "options", "paused", "cancelled", "commas"]


@pytest.fixture(autouse=True)
def _a_program_for_the_data(redis_program):
    if programs.supported()[0].release.version < aof.FIRST_WITH_PARTS:
        lacking("Redis 6 cannot read the data of Redis 7")


@pytest.fixture(params=["private", "shared"])
def old_jobs(request, home, start_redis, start_fcq, monkeypatch):
    shutil.copytree(OLD_HOME, home.folder, dirs_exist_ok=True)
    if request.param == "private":
        return ["finished", "limited", "paused", "saved"]
    monkeypatch.setenv("FCQ_REDIS_URL", start_redis("--appendonly", "yes", "--dir", home.data).url)
    start_fcq("worker", "--concurrency", 1)
    return ["finished", "limited", "paused"]


def holds(now, then):
    """Whether all that was printed then is printed now. Later releases may add fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_every_job_opens_whole(old_jobs, fcq):
    for name in old_jobs:
        printed = fcq("results", name, "--format", "json", status=3 * (name == "paused")).stdout
        assert holds(
            json.loads(printed), json.loads(gzip.decompress((OLD_HOME / f"{name}.json.gz").read_bytes()))
        )


def test_the_jobs_go_on_and_can_be_moved(old_jobs, tmp_path):
    with connect() as queue:
        paused, limited = queue.job("paused"), queue.job("limited")
        assert (queue.resume(paused), queue.retry(limited, Limits(max_states=60))) == (True, True)
        assert [record.deal for record in queue.results(paused, only=["solved"])] == list(range(1, 61))
        queue.wait(limited)
        undecided = [record for record in queue.hardest(limited) if record.verdict == "undecided"]
        assert {record.outcome.states for record in undecided} == {60}
        for name in old_jobs:
            queue.export(queue.job(name), tmp_path / "job.fcq", force=True)
            copy = queue.import_job(tmp_path / "job.fcq", f"copy of {name}")
            assert queue.status(copy).summary == queue.status(queue.job(name)).summary


@pytest.fixture(params=["in Redis", "exported"])
def format_2_jobs(request, home, fcq):
    if request.param == "in Redis":
        shutil.copytree(HOME_2 / "redis", home.data)
    for name in JOBS_2 if request.param == "exported" else ():
        fcq("import", HOME_2 / "exports" / f"{name}.fcq")


def test_a_job_of_format_2_opens_whole_and_its_deals_keep_their_meaning(format_2_jobs, fcq):
    for name in JOBS_2:
        now = json.loads(fcq("results", name, "--format", "json", status=3 * (name in JOBS_2[2:4])).stdout)
        then = json.loads(gzip.decompress((HOME_2 / f"{name}.json.gz").read_bytes()))
        now["summary"]["deals"] = now["summary"]["deals"].replace(", ", ",")  # as `--deals` now needs it
        assert holds(now, then), name
    with connect() as queue:
        assert [record.deal for record in queue.results(queue.job("commas"))] == [11, 982]
        assert queue.resume(paused := queue.job("paused"))
        assert [record.deal for record in queue.results(paused)] == [
            1,
            2,
            3,
            21430019,
            2,
            3,
            11,
            982,
            164,
            165,
        ]


def test_a_job_that_an_earlier_release_cancelled_is_taken_up(format_2_jobs):
    with connect() as queue:
        job = queue.job("cancelled")
        assert queue.status(job).summary.pending and queue.resume(job)
        assert [record.deal for record in queue.results(job)] == list(job.deals)
        assert (queue.status(job).state, queue.status(job).summary.done) == ("done", job.total)
