"""The program as a process: help, start-up, pipes, Ctrl-C and the terminal."""

import json
import os
import pty
import signal
import subprocess
import sys

import pytest

from fcq.cli.flags import parse_size
from fcq.cli.main import main

PROGRAM = "from fcq.cli.main import main; main()"
ENDLESS = ("solve", "--deals", "1-8000000000")


@pytest.mark.parametrize("command", ["", *main.list_commands(None)])
def test_each_help_has_an_example(fcq, command):
    assert f"fcq {command}" in fcq(*command.split(), "--help").stdout.partition("Example")[2]


def test_no_line_of_the_list_of_commands_is_cut_short(fcq):
    assert "..." not in fcq("--help").stdout.partition("Commands:")[2]


def test_a_misspelt_command_gets_the_nearest(fcq):
    assert "Did you mean 'solve'?" in fcq("slove", status=2).stderr


@pytest.mark.parametrize(
    ("text", "size"),
    [("2GiB", 2 << 30), ("1.5g", 3 << 29), ("5 MB", 5_000_000), ("100B", 100), ("1048576", 1 << 20)],
)
def test_sizes(text, size):
    assert parse_size(text) == size


@pytest.mark.parametrize("words", ["solve --deals 1", "hint --deal 3", "verify won.txt -"])
def test_work_without_the_queue_loads_no_slow_library(tmp_path, words):
    (tmp_path / "won.txt").write_text("Foundations: H-K C-K D-K S-K\n")
    command = [sys.executable, "-X", "importtime", "-c", PROGRAM, *words.split()]
    log = subprocess.run(command, input="", cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    loaded = {line.split()[-1] for line in log.splitlines()}
    assert "click" in loaded
    assert not loaded & {
        "celery",
        "redis",
        "fakeredis",
        "rich",
        "jinja2",
        "starlette",
        "uvicorn",
        "fcq.workers",
    }


def test_a_closed_pipe_ends_it_quietly(start_fcq):
    process = start_fcq(*ENDLESS)
    assert process.stdout.readline().startswith("Verdict")
    process.stdout.close()
    assert (process.wait(30), process.stderr.read()) == (0, "")


def test_a_full_disk_gets_one_line():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        command = [sys.executable, "-c", PROGRAM, "deal", "1"]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (1, "Error: No space left on device\n")


@pytest.mark.parametrize("only", ["solved", "unsolvable"])
def test_ctrl_c_leaves_a_whole_report(start_fcq, only):
    process = start_fcq("solve", "--deals", "11982,1-8000000000", "--format", "json", "--only", only)
    start = os.read(process.stdout.fileno(), 100)
    process.send_signal(signal.SIGINT)
    rest, errors = process.communicate(timeout=30)
    assert json.loads(start.decode() + rest)["summary"]["pending"] > 0
    assert (process.returncode, errors.splitlines()[-1]) == (130, "Interrupted.")


def test_a_terminal_gets_a_progress_bar():
    screen, terminal = pty.openpty()
    command = [sys.executable, "-c", PROGRAM, *ENDLESS, "--summary"]
    env = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=terminal, env=env) as process:
        os.close(terminal)
        shown = b""
        try:
            while b"left" not in shown:
                shown += os.read(screen, 1000)
        finally:
            process.kill()
            os.close(screen)
    assert b"/8,000,000,000" in shown and b"/s" in shown


def test_an_output_flag_without_wait_is_named(fcq):
    assert "--notation" in fcq("submit", "--deals", 1, "--notation", status=2).stderr
