"""`--certify`, and `fcq certify` on files and jobs."""

import csv
import json
import subprocess
import sys

import pytest

from fcq.solver import InputError, Rules, Settings, deal, solve
from fcq.solver.kernel.engine import Engine
from fcq.solver.model.outcome import Outcome
from fcq.solver.solving import solver


def records(fcq, *flags, status=0):
    return list(map(json.loads, fcq("solve", *flags, "--format", "jsonl", status=status).stdout.splitlines()))


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize("flags", [("--deals", 11982), ("--deals", 138026, "--freecells-num", 3)])
def test_the_famous_losses_are_certified(fcq, flags):
    (record,) = records(fcq, *flags, "--certify", "--max-states", 10**6)
    assert (record["verdict"], record["certified"]) == ("unsolvable", True)


def test_only_losses_are_certified_and_only_when_asked(fcq):
    flags = ("--deals", "1, 164", "--freecells-num", 0)
    assert [each.get("certified") for each in records(fcq, *flags, "--certify")] == [True, None]
    assert {"certified" in each for each in records(fcq, *flags)} == {False}
    assert solve(deal(1, Rules(cells=0)), certify=True).to_json()["certified"] is True


def test_a_check_that_meets_a_limit_leaves_the_loss_uncertified(fcq):
    flags = ("--deals", 11982, "--certify", "--certify-memory", "1MiB")
    (record,) = records(fcq, *flags)
    assert (record["verdict"], record["certified"]) == ("unsolvable", False)
    assert "Not certified" in fcq("solve", *flags).stdout
    assert "1 unsolvable (0 certified)" in fcq("solve", *flags, "--summary").stdout


def test_the_checkers_limits_need_the_checker(fcq):
    assert "no use without --certify" in fcq("solve", "--deals", 1, "--certify-seconds", 5, status=2).stderr
    with pytest.raises(InputError, match="certify_memory"):
        Settings(certify=True, certify_memory=0)


def test_reports_count_certified_losses_apart(fcq):
    flags = ("solve", "--deals", "1-3, 164", "--freecells-num", 0, "--certify")
    assert "1 solved, 3 unsolvable (3 certified), 0 undecided" in fcq(*flags).stdout
    assert json.loads(fcq(*flags, "--summary", "--format", "json").stdout)["certified"] == 3
    head, row = csv.reader(fcq(*flags, "--summary", "--format", "csv").stdout.splitlines())
    assert (head.index("certified") - head.index("time_max"), row[head.index("certified")]) == (1, "3")
    head, *rows = csv.reader(fcq(*flags, "--grade", "--format", "csv").stdout.splitlines())
    at = head.index("certified")
    assert (head[at - 1], [row[at] for row in rows]) == ("notes", ["true"] * 3 + [""])
    assert "certified</span> <b>3</b>" in fcq(*flags, "--format", "html").stdout


def test_a_false_loss_fails_loudly(fcq, monkeypatch):
    class Mistaken:
        def __init__(self, *arguments):
            self.limit = Engine(*arguments).limit

        def solve(self, *_):
            return Outcome("unsolvable", states=1, seconds=0.1)

    monkeypatch.setattr(solver, "Engine", Mistaken)
    (record,) = records(fcq, "--deals", 24, "--certify", status=3)
    assert record["verdict"] == "failed" and "checker found a win" in record["error"]
    assert "WARNING" in fcq("solve", "--deals", 24, "--certify", "--summary", status=3).stderr


@pytest.mark.parametrize("form", ["jsonl", "json"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_report_is_checked_as_it_was_saved(fcq, tmp_path, form, encoding):
    report = fcq("solve", "--deals", "1-3, 164", "--freecells-num", 0, "--format", form).stdout
    (tmp_path / "saved").write_text(report, encoding, newline="\r\n")
    said = fcq("certify", tmp_path / "saved").stdout
    assert "deal 2 (freecell, 0 cells): certified lost" in said
    assert said.endswith("4 records: 3 certified lost, 0 refuted, 1 replayed to a win\n")


@pytest.mark.parametrize(
    "flags",
    [
        ("-g", "forecell", "--fewest-cells"),
        ("--single-card",),
        ("-g", "simple_simon"),
        ("-g", "die_schlange"),
    ],
)
def test_honest_records_are_never_refuted(fcq, flags):
    honest = records(fcq, "--deals", "100001-100003", "--numbering", "pysolfc", "--max-states", 5000, *flags)
    assert " 0 refuted" in fcq("certify", "-", stdin=lines(*honest)).stdout


def test_false_records_are_refuted(fcq):
    (won,) = records(fcq, "--deals", 24)
    (lost,) = records(fcq, "--deals", 1, "--freecells-num", 0)
    first, *rest = won["moves"]
    for forged, why in [
        (won | {"verdict": "unsolvable", "certified": True, "proof": lost["proof"]}, "can be won"),
        (lost | {"deal": 164}, "not that deal"),
        (won | {"deal": 25}, "not that deal"),
        (won | {"moves": won["moves"][:-1]}, "do not end in a win"),
        (won | {"moves": [first | {"card": "KS"}, *rest]}, "move 1 is illegal"),
        (won | {"moves": [first | {"from": "foundation"}, *rest]}, "move 1 is illegal"),
    ]:
        said = fcq("certify", "-", stdin=lines(lost, forged), status=1).stdout
        assert "line 2: " in said and "REFUTED: " in said and why in said


def test_a_limit_exits_3_unless_a_record_is_refuted(fcq):
    (lost,) = records(fcq, "--deals", 11982)
    stopped = fcq("certify", "-", "--max-memory", "1MiB", stdin=lines(lost), status=3)
    assert "stopped by --max-memory" in stopped.stdout
    fcq("certify", "-", "--max-memory", "1MiB", stdin=lines(lost, lost | {"deal": 1}), status=1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"verdict": "lost"}, "verdict"),
        ({"board": None}, "no board"),
        ({"board": "AS KD"}, "line 2"),
        ({"rules": {"cells": 99}}, "cells"),
        ({"rules": {"game": "cruel"}}, "no rule"),
        ({"game": "poker"}, "unknown game"),
        ({"deal": 0}, "deal"),
        ({"numbering": "mine"}, "numbering"),
        ({"moves": [{"card": "AS", "count": 1, "from": "hand", "to": "foundation"}]}, "'hand'"),
    ],
)
def test_bad_input_is_named_before_anything_is_checked(fcq, change, message):
    (lost,) = records(fcq, "--deals", 1, "--freecells-num", 0)
    result = fcq("certify", "-", stdin=lines(lost, lost | change), status=2)
    assert result.stdout == "" and "standard input: line 2: " in result.stderr and message in result.stderr


def test_no_records_are_no_proof(fcq, tmp_path):
    assert "no record" in fcq("certify", "-", stdin="", status=2).stderr
    assert "no such file" in fcq("certify", tmp_path / "absent", status=2).stderr
    assert "give one of" in fcq("certify", status=2).stderr


def test_a_name_in_a_record_stays_text(fcq):
    (lost,) = records(fcq, "--deals", 1, "--freecells-num", 0)
    said = fcq("certify", "-", stdin=lines(lost | {"deal": None, "source": "a\n\x1b[2Jb"})).stdout
    assert said.startswith("line 1: a\\n\\x1b[2Jb (")


def test_the_printed_checker_runs_alone(fcq, tmp_path):
    (tmp_path / "checker.py").write_text(fcq("certify", "--checker").stdout)
    (tmp_path / "lost.jsonl").write_text(lines(*records(fcq, "--deals", 11982)))
    command = [sys.executable, "-I", "-S", "checker.py", "lost.jsonl"]
    assert "Line 1: confirmed" in subprocess.check_output(command, cwd=tmp_path, text=True)


@pytest.mark.parametrize("keep", ["solutions", "verdicts"])
def test_a_fleet_certifies_and_the_job_remembers(fcq, worker, tmp_path, keep):
    flags = ("--deals", "1-3, 164", "--freecells-num", 0, "--keep", keep)
    fcq("submit", *flags, "--certify", "--name", "checked", "--wait")
    fcq("export", "checked", tmp_path / "job.fcq")
    fcq("delete", "checked")
    fcq("import", tmp_path / "job.fcq")
    stored = map(json.loads, fcq("results", "checked", "--format", "jsonl").stdout.splitlines())
    assert [each.get("certified") for each in stored] == [True, True, True, None]
    assert "3 unsolvable (3 certified)" in fcq("status", "checked").stdout

    fcq("submit", *flags, "--name", "plain", "--wait")
    said = fcq("certify", "--job", "plain").stdout
    assert "4 records: 3 certified lost, 0 refuted, 1 " in said


def test_a_job_with_boards_pending_is_not_wholly_certified(fcq, shared):
    fcq("submit", "--deals", 1, "--name", "waiting")
    assert "1 board pending" in fcq("certify", "--job", "waiting", status=3).stderr
