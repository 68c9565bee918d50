"""`--concurrency`: real commands, with real processes."""

import json
import os
import re
import signal

import psutil
import pytest
from positions import HARD_DEAL
from slow_work import slow_at_first

from fcq.cli import pool, processes
from fcq.cli.terminal.progress import ProgressBar
from fcq.solver import deal
from fcq.solver.machine import MIB

ENDLESS = ("solve", "--deals", "1-8000000000", "--concurrency", 2, "--summary", "--format", "json")
IN_JSON, IN_TEXT = r'"(seconds|time_spread)": ({.*?}|[\d.e-]+)|"times": \[.*?\]', r" +[\d.,]+ m?s\b"
IN_CSV = r"(?<=,)\d(\.\d+)?(e-\d+)?(?=,\d+\.\d+\.\d)"
TIMES = re.compile(f"{IN_JSON}|{IN_TEXT}|{IN_CSV}")


@pytest.fixture
def at_once(monkeypatch):
    """Processes start after the first board. Returns the pools of them that did."""
    started, start = [], processes.start_processes
    monkeypatch.setattr(pool, "ALONE_SECONDS", 1e-9)
    monkeypatch.setattr(
        processes, "start_processes", lambda *given: started.append(start(*given)) or started[-1]
    )
    return started


def helpers_of(process, wait_until):
    def found():
        children = psutil.Process(process.pid).children()
        return [child for child in children if "spawn_main" in " ".join(child.cmdline())]

    wait_until(lambda: len(found()) == 2 and all(sum(each.cpu_times()[:2]) > 0.5 for each in found()))
    return found()


@pytest.mark.parametrize(
    "flags",
    [
        "solve --deals 1-3000",
        "solve --deals 1-300 --format json --auto-play",
        "solve --deals 1-300,2000-2200 --format csv --freecells-num 2 --only unsolvable --certify",
        "solve --deals 1-40 --notation BOARDS",
        "solve --deals 1-5000 --freecells-num 0 --summary --format json",
        "pick hard --count 30 --format jsonl BOARDS --deals 1-10000",
    ],
)
def test_the_output_is_the_same_at_any_setting(fcq, at_once, tmp_path, flags):
    (tmp_path / "boards.txt").write_text("\n".join(str(deal(number)) for number in range(500, 530)))
    words = [tmp_path / "boards.txt" if word == "BOARDS" else word for word in flags.split()]
    alone, together = (TIMES.sub("", fcq(*words, "--concurrency", number).stdout) for number in (1, 3))
    assert alone.split("Time:")[0] == together.split("Time:")[0] and len(alone) > 1000
    assert [each.size for each in at_once] == [3]


def test_a_page_lists_the_same_boards(fcq, at_once):
    pages = [fcq("solve", "--deals", "1-200", "--format", "html", "--concurrency", n).stdout for n in (1, 2)]
    assert at_once and len({tuple(re.findall(r"deal \d+", page)) for page in pages}) == 1


def test_certify_says_the_same_in_the_same_order(fcq, at_once):
    lines = fcq("solve", "--deals", "1-60", "--freecells-num", 1, "--format", "jsonl").stdout.splitlines()
    false = [line.replace('"solved"', '"unsolvable"') for line in lines if '"solved"' in line][:2]
    text = "\n".join([*lines[:30], *false, *lines[30:]])
    at_once.clear()
    alone, together = (fcq("certify", "-", "--concurrency", n, stdin=text, status=1).stdout for n in (1, 2))
    assert alone == together and "2 refuted" in alone and at_once


def test_one_board_starts_no_process_however_long_it_takes(fcq, at_once):
    fcq("solve", "--deals", HARD_DEAL, "--freecells-num", 0, "--max-seconds", 0.3, "--concurrency", 2)
    assert not at_once


def test_the_default_heeds_affinity_and_memory(monkeypatch):
    allowed = os.sched_getaffinity(0)
    try:
        os.sched_setaffinity(0, {min(allowed)})
        assert processes.start_processes(print, None) is None
    finally:
        os.sched_setaffinity(0, allowed)
    monkeypatch.setattr(processes, "usable_memory", lambda: 700 * MIB)
    assert processes.start_processes(print, 8) is None


def test_searches_that_do_not_fit_together_each_get_all_their_memory(fcq, at_once, monkeypatch):
    monkeypatch.setattr(processes, "usable_memory", lambda: 260 * MIB)
    monkeypatch.setattr(processes, "pool_size", lambda *_: 2)
    flags = "solve", "--deals=1,3", "--decks-num=2", "--optimal", "--max-memory=48MiB", "--format=jsonl"
    alone, together = (TIMES.sub("", fcq(*flags, "--concurrency", number).stdout) for number in (1, 2))
    assert alone == together and at_once


def test_ctrl_c_reports_the_boards_behind_one_that_is_still_running(start_fcq, wait_until):
    deals = f"{HARD_DEAL},1-2000"
    process = start_fcq(
        "solve", "--deals", deals, "--freecells-num", 0, "--concurrency", 2, "--format", "json"
    )
    wait_until(lambda: any(sum(each.cpu_times()[:2]) > 2 for each in psutil.Process(process.pid).children()))
    os.killpg(process.pid, signal.SIGINT)
    output, errors = process.communicate(timeout=30)
    report = json.loads(output)
    assert [record["deal"] for record in report["results"]] == list(range(1, 2001))
    assert (report["summary"]["pending"], process.returncode) == (1, 130)
    assert f"Stopped in deal {HARD_DEAL}" in errors and "Traceback" not in errors


def test_a_killed_process_costs_no_board(start_fcq, wait_until):
    process = start_fcq("solve", "--deals", "1-200000", *ENDLESS[3:])
    helpers_of(process, wait_until)[0].kill()
    output, errors = process.communicate(timeout=100)
    assert (json.loads(output)["solved"], process.returncode) == (199_997, 0)
    assert "the rest is done on one core" in errors


def test_the_processes_end_with_a_command_that_is_killed(start_fcq, wait_until):
    process = start_fcq(*ENDLESS)
    helpers = helpers_of(process, wait_until)
    process.kill()
    wait_until(lambda: not any(each.is_running() and each.status() != "zombie" for each in helpers))


def test_results_that_wait_for_a_slow_board_are_bounded(at_once, monkeypatch):
    monkeypatch.setattr(pool, "MOST_BYTES", 100_000)
    monkeypatch.setattr(pool, "MOST_ITEMS", 50)
    with pool.Pool(slow_at_first, pool.slices_of(iter(range(5000))), 2, ProgressBar(None)) as running:
        results = running.results()
        next(results)
        assert 100 < running.done < 500
        assert len(list(results)) == 4999
