"""What other systems do their own way, as far as this one can try it. `tests/systems/` has the rest."""

import shlex
import shutil
import sys
from pathlib import Path

import psutil
import pytest

from fcq.solver.machine import usable_memory

BOARDS = Path(__file__).parents[2] / "boards"
LIKE_MACOS = """
import os, sys
from billiard import context
context._default_context._default_context = context._concrete_contexts["spawn"]
del os.sched_getaffinity

def refuse(event, arguments):
    if event == "os.fork":
        raise RuntimeError("a fork")
    if event == "open" and "cgroup" in str(arguments[0]):
        raise FileNotFoundError(arguments[0])

sys.addaudithook(refuse)
"""


def test_nothing_needs_a_fork_affinity_or_control_groups(home, redis_program, run_fcq, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(LIKE_MACOS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    work = "--deals", "1-400", "--freecells-num", 1, "--summary"
    solved, submitted = run_fcq("solve", *work), run_fcq("submit", *work, "--wait")
    assert "400 boards: 91 solved" in solved.stdout and "400 boards: 91 solved" in submitted.stdout
    assert not solved.stderr and "Stopped" in run_fcq("stop").stderr


def test_with_no_proc_the_memory_is_the_machines(tmp_path):
    assert usable_memory(tmp_path) == psutil.virtual_memory().total


def test_a_pattern_that_the_shell_left_is_expanded(fcq, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("[a]1.txt", "[a]2.txt", "a3.txt", "b?.txt", "b4.txt"):
        shutil.copy(BOARDS / "deal-24.txt", name)

    def sources(pattern):
        return [
            line.partition(",")[0] for line in fcq("solve", pattern, "--format=csv").stdout.splitlines()[1:]
        ]

    assert (sources("[a]*"), sources("b?.txt")) == (["[a]1.txt", "[a]2.txt"], ["b?.txt"])
    assert "*.board: no such file" in fcq("solve", "*.board", status=2).stderr


@pytest.fixture
def on_windows(fcq, monkeypatch):
    fcq("--help")  # which imports every command, as this system has it
    monkeypatch.setattr(sys, "platform", "win32")


@pytest.mark.parametrize(
    ("flags", "commands"),
    [
        ("--deals 1-9 --name a --wait --summary --priority=2", ["--deals 1-9 --summary"]),
        ("--keep verdicts --deals 1,9 --max-memory '1 GiB'", ['--deals "1,9" --max-memory "1 GiB"']),
        ("--freecells-num 0,1 --deal 1", ["--freecells-num=0 --deal 1", "--freecells-num=1 --deal 1"]),
    ],
)
def test_submit_on_windows_gives_the_solve_commands(fcq, on_windows, flags, commands):
    error, *lines = fcq("submit", *shlex.split(flags), status=2).stderr.splitlines()
    assert "FCQ_REDIS_URL" in error and lines == [f"    fcq solve {each}" for each in commands]


def test_a_worker_on_windows_points_elsewhere(fcq, on_windows):
    assert "WSL or in Docker" in fcq("worker", status=2).stderr
