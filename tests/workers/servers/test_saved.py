"""The queue with no Redis installed, under kills, suspensions and limits."""

import json
import os
import signal
import sys

import pytest

pytestmark = pytest.mark.usefixtures("no_redis")

ENDLESS = ("submit", "--deals", "1-8589934591", "--wait", "--format", "jsonl")  # it stores next to nothing


def fcq_after(statements):
    return [sys.executable, "-P", "-c", f"{statements}; from fcq.cli.main import main; main()"]


@pytest.fixture
def jobs(fcq):
    return lambda: {job["name"]: job for job in json.loads(fcq("status", "--format", "json").stdout)["jobs"]}


def test_results_are_saved_while_the_command_is_stuck_on_its_output(home, start_fcq, jobs, wait_until):
    often = fcq_after("from fcq.workers.servers import saved_jobs; saved_jobs.SAVE_SECONDS = 0.2")
    owner = start_fcq(*ENDLESS, "--max-states", 1, program=often)
    (file,) = wait_until(home.saved_jobs)
    owner.stdout.readline()
    for _ in range(3):  # by then the pipe is long full
        size = file.stat().st_size
        wait_until(lambda size=size: file.stat().st_size > size)
    owner.kill()
    assert jobs()["job-1"]["undecided"] > 0


def test_what_a_second_command_confirms_survives_a_kill_of_the_first(start_fcq, fcq, jobs):
    fcq("submit", "--deals", 1, "--name", "doomed")
    owner = start_fcq(*ENDLESS)
    owner.stdout.readline()
    fcq("delete", "doomed")
    fcq("cancel", "job-1")
    owner.kill()
    assert {name: job["state"] for name, job in jobs().items()} == {"job-1": "cancelled"}


def test_a_wait_for_a_suspended_command_says_so(start_fcq):
    owner = start_fcq(*ENDLESS)
    owner.stdout.readline()
    os.kill(owner.pid, signal.SIGSTOP)
    status = start_fcq("status")
    assert "may be suspended" in status.stderr.readline()
    os.kill(owner.pid, signal.SIGCONT)
    assert ("running" in status.stdout.read(), status.wait()) == (True, 0)


def test_a_job_is_done_in_a_small_address_space(start_fcq):
    limited = fcq_after("import resource; resource.setrlimit(resource.RLIMIT_AS, (250 << 20,) * 2)")
    output, _ = start_fcq("submit", "--deals", "1-3000", "--wait", "--summary", program=limited).communicate()
    assert "3,000 solved" in output


def test_a_lack_of_threads_is_named(start_fcq):
    starved = fcq_after(
        "import threading; start = threading.Thread.start\n"
        "def few(thread):\n"
        "    if threading.active_count() > 4: raise RuntimeError('cannot start new thread')\n"
        "    start(thread)\n"
        "threading.Thread.start = few"
    )
    process = start_fcq(*ENDLESS, program=starved)
    assert "ran out of memory or threads" in process.communicate()[1]
    assert process.returncode == 1


@pytest.mark.parametrize("command", ["health", "metrics", "worker"])
def test_what_is_about_a_real_server_says_that_there_is_none(fcq, command):
    result = fcq(command, status=1)
    assert (result.stdout, "this needs Redis" in result.stderr) == ("", True)
