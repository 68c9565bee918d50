"""What a large job keeps."""

import json

import pytest

from fcq.solver import Rules, Settings
from fcq.workers import job as jobs


@pytest.fixture(autouse=True)
def _small_jobs_are_large(monkeypatch):
    monkeypatch.setattr(jobs, "SOLUTIONS_UP_TO", 1000)
    monkeypatch.setattr(jobs, "FIRST_KEPT", 50)


def test_the_first_boards_of_each_verdict_are_whole_and_a_report_says_that_others_are_not(fcq, queue, worker):
    job = queue.submit(deals="1-40000", settings=Settings(rules=Rules(cells=0)), name="big")
    found = list(queue.results(job))
    wins, losses = (
        [each for each in found if each.verdict == verdict] for verdict in ("solved", "unsolvable")
    )
    assert job.keep == "verdicts" and wins[0].deal == 164
    assert all(each.moves for each in wins[:50]) and all(each.outcome.proof for each in losses[:50])
    assert sum(each.outcome.proof is not None for each in losses) < 2000
    assert "kept only the verdict of" in fcq("results", "big", "--format", "csv").stderr
    assert f"{sum(bool(each.moves) for each in wins)} of" in fcq("verify", "--job", "big").stdout


def test_boards_that_were_handed_back_are_whole_though_later_ones_came_first(queue, leases, finish):
    job = queue.submit(deals="1-2000")
    first = leases.claim()
    finish()
    assert queue.status(job).summary.pending == len(first.span)
    leases.commit(first, first.handed_back())
    finish()
    found = list(queue.results(job))
    assert all(each.moves for each in found[:50]) and not found[-1].moves


@pytest.mark.parametrize("flag", ["--short", "--optimal", "--single-card", "--fewest-cells"])
def test_a_flag_that_asks_for_moves_keeps_them(fcq, queue, flag):
    fcq("submit", "--deals", "1-2000", flag)
    assert queue.job().keep == "solutions"


def test_a_certified_loss_keeps_its_proof(fcq, worker):
    flags = ("--deals", "1-1001", "--stacks-num", 2, "--freecells-num", 0, "--certify")
    losses = list(map(json.loads, fcq("submit", *flags, "--wait", "--format", "jsonl").stdout.splitlines()))
    assert len(losses) == 1001 and all(each["certified"] and each["proof"] for each in losses)
