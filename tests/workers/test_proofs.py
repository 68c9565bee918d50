"""A loss keeps its proof through the queue, except in a job that the first release may still read."""

import json
import zipfile
from pathlib import Path

import pytest

from fcq.solver import Limits, Rules, Settings, parse_board
from fcq.solver.kernel.engine import Engine
from fcq.solver.model.outcome import Proof
from fcq.solver.solving import fewest_cells, solver
from fcq.workers import importing
from fcq.workers.job import COSTLY_STATES, FORMAT
from fcq.workers.store import heartbeats
from fcq.workers.store.keys import JobKeys

PROOF = Proof("relaxation", (0, 0b101 << 40))
SHOWN = {"search": "relaxation", "layers": [[], ["JH", "JD"]]}
NO_CELLS = Settings(rules=Rules(cells=0))
COSTLY_DEAL = 2
FORMAT_1_FILE = Path(__file__).with_name("transfer") / "format-1.fcq"


class KnownProofs:
    """An engine whose every loss has PROOF, and for which COSTLY_DEAL is costly."""

    def __init__(self, *arguments):
        self._engine = Engine(*arguments)
        self.limit, self.progress = self._engine.limit, self._engine.progress

    def solve(self, *arguments):
        return proved(self._engine.solve(*arguments))

    def solve_numbered(self, numbers, is_random, batch):
        self._engine.solve_numbered(numbers, is_random, batch)
        found = zip(numbers, map(proved, batch.outcomes), strict=False)
        batch.outcomes = [
            each._replace(states=COSTLY_STATES) if at == COSTLY_DEAL else each for at, each in found
        ]


def proved(outcome):
    return outcome._replace(proof=PROOF) if outcome.verdict == "unsolvable" else outcome


@pytest.fixture(autouse=True)
def _known_proofs(monkeypatch):
    for module in (solver, fewest_cells):
        monkeypatch.setattr(module, "Engine", KnownProofs)


@pytest.fixture
def formats(queue, client, tmp_path):
    """What Redis says of a job, and what its export says."""

    def formats(job):
        queue.export(job, tmp_path / "formats.fcq", force=True)
        with zipfile.ZipFile(tmp_path / "formats.fcq") as archive:
            exported = json.loads(archive.read("job.json"))["format"]
        return int(client.hget(JobKeys.of(job.id).job, "format")), exported

    return formats


@pytest.fixture
def old_job(queue, client):
    """Two losses that await a worker, as the first release would have queued them."""

    def submit(deals="1-2", settings=NO_CELLS, keep="solutions"):
        job = queue.submit(deals=deals, settings=settings, keep=keep)
        client.hset(JobKeys.of(job.id).job, "format", 1)
        return queue.job(job.name)

    return submit


def proofs(queue, job):
    return [record.to_json()["proof"] for record in queue.results(job, only=["unsolvable"])]


@pytest.mark.parametrize(("keep", "kept"), [("solutions", [SHOWN, SHOWN]), ("verdicts", [None, SHOWN])])
def test_a_new_job_keeps_proofs_through_an_export(queue, finish, formats, tmp_path, keep, kept):
    job = queue.submit(deals="1-2", settings=NO_CELLS, keep=keep)
    finish()
    queue.export(job, tmp_path / "job.fcq")
    assert proofs(queue, job) == proofs(queue, queue.import_job(tmp_path / "job.fcq", "copy")) == kept
    assert formats(job) == (FORMAT, FORMAT)


@pytest.mark.parametrize(
    "options",
    [{"fewest_cells": True, "goal": "optimal", "grade": True}, {"goal": "optimal"}, {"grade": True}],
)
def test_the_solving_options_keep_the_proof(queue, finish, tmp_path, options):
    rules = Rules(columns=1, cells=0)  # no number of cells digs out an ace
    board = parse_board(": " + " ".join(rank + suit for rank in "A23456789TJQK" for suit in "HCDS"), rules)
    job = queue.submit([("buried", board)], settings=Settings(rules=rules, **options))
    finish()
    queue.export(job, tmp_path / "job.fcq")
    assert proofs(queue, queue.import_job(tmp_path / "job.fcq", "copy")) == [SHOWN]


def test_a_retry_keeps_the_proofs_that_were_there_and_adds_its_own(queue, finish):
    job = queue.submit(deals="1-200", settings=Settings(rules=Rules(cells=0), limits=Limits(max_states=5)))
    finish()
    before = len(proofs(queue, job))
    assert queue.retry(job)
    finish()
    assert 0 < before < 199
    assert proofs(queue, job) == [SHOWN] * 199  # deal 164 is won


def test_an_old_job_is_only_read_until_a_worker_takes_it_over(queue, client, finish, formats, old_job):
    job = old_job()
    assert (queue.pause(job), queue.resume(job)) == (True, True)
    assert formats(job) == (1, FORMAT)
    finish()
    assert (proofs(queue, job), formats(job)) == ([SHOWN, SHOWN], (FORMAT, FORMAT))


def test_an_old_job_is_left_to_an_earlier_release_while_that_holds_a_lease(queue, client, leases, formats):
    job = queue.submit(deals="1-99")
    held, own = leases.claim(), JobKeys.of(job.id)
    client.hset(own.job, "format", 2)
    assert not leases.has_offer() and leases.claim() is None
    client.zadd(own.leases, {held.lease: 1})  # it ran out long ago
    assert leases.claim().span == held.span and formats(job) == (FORMAT, FORMAT)
    assert not leases.commit(held, held.handed_back())


def test_a_retry_converts_an_old_job_only_if_it_has_work(queue, client, finish, formats):
    for max_states, format in ((None, 1), (1, FORMAT)):
        job = queue.submit(deals="24", settings=Settings(limits=Limits(max_states=max_states)))
        finish()
        client.hset(JobKeys.of(job.id).job, "format", 1)
        assert (queue.retry(job), formats(job)[0]) == (bool(max_states), format)


@pytest.mark.parametrize("load", [importing.import_job, importing.restore])
def test_a_file_of_format_1_becomes_a_job_of_the_latest(leases, formats, load):
    assert formats(load(leases.store, FORMAT_1_FILE)) == (FORMAT, FORMAT)


def test_a_job_that_no_worker_can_read_says_why_it_waits(queue, client, fcq, old_job):
    heartbeats.send(client, heartbeats.Worker("old", 7, "0.1.0", 1, 1 << 31))
    old = old_job()
    assert "too old" not in fcq("status").output
    assert "too old" in fcq("submit", "--deals", 1, "--name", "new").stderr
    assert "Job new is waiting" in fcq("status").output
    assert "too old" not in fcq("status", old.name).output
    heartbeats.send(client, heartbeats.Worker.here(1, 1 << 31))
    assert "too old" not in fcq("status").output


def test_only_json_shows_a_proof_and_it_reads_back_as_a_board(fcq):
    arguments = "solve", "--deals", 1, "--freecells-num", 0, "--format"
    record = fcq(*arguments, "jsonl").stdout
    again = fcq("solve", "-", "--freecells-num", 0, "--format", "jsonl", stdin=record).stdout
    assert json.loads(record)["proof"] == json.loads(again)["proof"] == SHOWN
    assert "relaxation" not in fcq(*arguments, "csv").stdout + fcq(*arguments, "text").stdout
