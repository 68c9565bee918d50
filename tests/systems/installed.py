"""An fcq that was built for another system, as FCQ_COMMAND starts it, beside this one. `run.sh` calls it."""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pexpect
import pytest
from signatures import LIMIT, SIGNATURES

COMMAND = shlex.split(os.environ["FCQ_COMMAND"])
ONE_PROCESS = ("--concurrency", 1)  # qemu starts no other


@pytest.fixture(autouse=True)
def _in_a_folder_with_boards(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[2] / "boards", tmp_path / "boards")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def at_a_terminal():
    started = []

    def start(*args):
        started.append(
            pexpect.spawn(COMMAND[0], [*COMMAND[1:], *map(str, args)], timeout=60, encoding="utf-8")
        )
        return started[-1]

    yield start
    for each in started:
        each.close(force=True)


def after_ctrl_c(command):
    command.sendintr()
    printed = command.read()
    command.close()
    assert "Traceback" not in printed
    return command.exitstatus, printed


def theirs(*args, status=0, stdin=b"", command=COMMAND):
    done = subprocess.run([*command, *map(str, args)], input=stdin, capture_output=True, check=False)
    assert done.returncode == status, done.stderr
    return (done.stderr if status else done.stdout).decode()


def timeless(text):
    return re.sub(r'"seconds": [^,]*', "", text)


@pytest.mark.parametrize(("flags", "solved", "states"), SIGNATURES)
def test_one_process_has_the_pinned_signature_and_the_same_moves(fcq, flags, solved, states):
    flags = ["solve", *flags.split(), *LIMIT, *ONE_PROCESS, "--format", "jsonl"]
    printed = theirs(*flags)
    records = list(map(json.loads, printed.splitlines()))
    assert sum(each["verdict"] == "solved" for each in records) == solved
    assert sum(each["states"] for each in records) == states
    assert timeless(printed).splitlines() == timeless(fcq(*flags).stdout).splitlines()


def test_one_process_certifies_grades_and_finds_deals(fcq):
    flags = "solve", "--deals", "11981-11982,18446744073709551615", "--numbering", "random", "--grade"
    assert timeless(theirs(*flags, *ONE_PROCESS, "--format=jsonl")) == timeless(
        fcq(*flags, "--format=jsonl").stdout
    )
    assert json.loads(theirs("solve", "--deals", 11982, "--certify", "--format=jsonl"))["certified"]
    assert theirs("find-deal", "-", stdin=fcq("deal", 8_000_000_000).stdout.encode()) == "8000000000\n"


def test_every_core_gives_the_same_report(fcq):
    flags = (
        "solve",
        "--deals",
        "1-300",
        "--freecells-num",
        1,
        "--certify",
        "--format=jsonl",
        "--concurrency",
        2,
    )
    assert timeless(theirs(*flags)) == timeless(fcq(*flags).stdout)


def test_the_commands_that_need_no_queue():
    Path("moves.txt").write_text(theirs("solve", "boards/deal-24.txt", "--notation"))
    assert "A win in" in theirs("verify", "boards/deal-24.txt", "moves.txt")
    assert "can be won" in theirs("hint", "boards/in-progress.txt")
    assert len(theirs("pick", "easy", "--count", 3).splitlines()) == 4
    assert "penguin" in theirs("games") and "worker" in theirs("--help")
    assert "solveable" in theirs("fc-solve", "-m", "boards/deal-24.txt")
    theirs("deal", "11981-11982", "--folder", "my deals")
    assert sorted(each.name for each in Path("my deals").iterdir()) == ["11981.txt", "11982.txt"]
    records = theirs("solve", "my deals", "--format=jsonl").encode()
    assert "1 certified lost" in theirs("certify", "-", stdin=records)


def test_patterns_are_expanded_and_any_name_is_printed_in_utf_8():
    name = "boards/[1] карты ♥.txt"
    shutil.copy("boards/deal-24.txt", name)
    table = theirs("solve", "boards/*.txt", "--format=csv")
    assert table.count("\nboards/") == 6 and name in table and "\r\r" not in table
    assert "<title>" in theirs("solve", "boards/[1]*", "--format=html")


@pytest.mark.parametrize("seen", ["deal 11982", "deal 455889"])  # as its processes start, and later
def test_ctrl_c_ends_a_report_whole(at_a_terminal, seen):
    solving = at_a_terminal("solve", "--deals", "1-100000000", "--only", "unsolvable", "--concurrency", 2)
    solving.expect(seen)
    status, printed = after_ctrl_c(solving)
    assert status == 130 and " solved, " in printed and "Interrupted." in printed


def test_a_terminal_shows_suit_signs(at_a_terminal):
    assert "K♠" in at_a_terminal("hint", "boards/in-progress.txt").read()


def test_a_reader_may_stop_early(start_fcq):
    solving = start_fcq("solve", "--deals", "1-100000000", "--format=jsonl", program=COMMAND)
    solving.stdout.readline()
    solving.stdout.close()
    assert (solving.wait(timeout=30), solving.stderr.read()) == (0, "")


def test_it_serves_a_hint_and_its_page(at_a_terminal):
    serving = at_a_terminal("serve", "--port", 0, "--concurrency", 2, "--max-seconds", 30)
    serving.expect(r"(http://\S+) until")
    url, opener = serving.match[1], build_opener(ProxyHandler({}))
    assert json.load(opener.open(url + "api/hint", b'{"deal": 24}', 60))["move"]
    hard = b'{"deal": 798194, "rules": {"cells": 0}, "certify": true}'  # deep, on a thread's smaller stack
    assert json.load(opener.open(url + "api/solve", hard, 60))["certified"]
    assert b"class GameView" in opener.open(url, timeout=60).read()
    assert after_ctrl_c(serving)[0] == 0


def test_the_service_may_be_stopped_as_it_starts(at_a_terminal):
    serving = at_a_terminal("serve", "--port", 0, "--concurrency", 2)
    serving.expect("until Ctrl-C")
    time.sleep(0.3)
    assert after_ctrl_c(serving)[0] == 0


def test_it_submits_to_a_shared_redis_and_reads_the_results(start_redis, start_fcq, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    start_redis("--port", str(port), "--bind", "127.0.0.1")
    monkeypatch.setenv("FCQ_REDIS_URL", f"redis://127.0.0.1:{port}")
    start_fcq("worker", "--concurrency", 1)
    assert theirs("submit", "boards/*.txt", "--deals", "1-100", "--name", "boards/$HOME") == "boards/$HOME\n"
    assert "105 boards: 104 solved, 1 unsolvable" in theirs("results", "boards/$HOME", "--summary")
    for _ in range(2):
        theirs("export", "boards/$HOME", "job.fcq")
    theirs("import", "job.fcq", "--name", "boards/copy")
    assert theirs("merge", "boards/*", "--name", "both") == "both\n" and "both" in theirs("status")
    assert "Healthy" in theirs("health") and "fcq_up 1" in theirs("metrics")


def test_windows_gives_the_way_round_what_it_cannot_do():
    refusal = theirs("submit", "boards/*.txt", "--name", "mine", "--wait", "--summary", status=2)
    assert "5 boards: 4 solved" in theirs(*refusal.splitlines()[-1].split()[1:])
    assert "WSL" in theirs("worker", status=2) and "FCQ_REDIS_URL" in theirs("status", status=2)
    shutil.copy(COMMAND[-1], "fc-solve.exe")
    assert "solveable" in theirs("boards/deal-24.txt", command=[*COMMAND[:-1], "fc-solve.exe"])
