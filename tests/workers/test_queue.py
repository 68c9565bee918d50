import subprocess
import sys

import pytest

from fcq.solver.deals import deal
from fcq.solver.model.errors import BoardError
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Limits, Settings
from fcq.solver.solving.solver import Solver
from fcq.workers import JobError, ServerError
from fcq.workers.store import staging

BOARD = deal(24, Rules(), "microsoft")


def bytes_used(client):
    return sum(client.memory_usage(key, samples=0) for key in client.scan_iter())


def test_files_then_deals_come_back_in_input_order_as_the_solver_gave_them(queue, finish):
    sources = ["a.txt", "caf\udce9\n*.txt", "a.txt"]
    job = queue.submit([(source, BOARD) for source in sources], "50-90,11982,1-3,2")
    finish()
    records = list(queue.results(job))
    assert [record.source or record.deal for record in records] == [
        *sources,
        *range(50, 91),
        11982,
        1,
        2,
        3,
    ]
    solver = Solver(Settings())
    for record in records:
        assert record.outcome._replace(seconds=0) == solver.solve(record.board)._replace(seconds=0)
    assert [record.deal for record in queue.results(job, only=["unsolvable"])] == [11982]


def test_a_job_carries_its_rules_and_limits(queue, finish):
    job = queue.submit(deals="1", settings=Settings(rules=Rules(cells=1), limits=Limits(max_states=2)))
    finish()
    (record,) = queue.results(queue.job(job.name))
    assert (record.outcome.verdict, record.outcome.limit, len(record.board.cells)) == (
        "undecided",
        "states",
        1,
    )


def test_a_range_costs_the_same_at_any_size(queue, client):
    assert queue.submit(deals="1-8589934591").keep == "verdicts"
    assert queue.submit(deals="1-1000000").keep == "solutions"
    assert bytes_used(client) < 4000


def test_solutions_take_under_300_bytes_a_deal_and_never_expire(queue, client, finish):
    queue.submit(deals="1-3000")
    finish()
    assert bytes_used(client) < 300 * 3000
    assert {(key[:4], client.ttl(key)) for key in client.scan_iter()} == {(b"fcq:", -1)}


def test_verdicts_give_every_board_a_record_and_keep_the_histograms(queue, client, finish):
    job = queue.submit(deals="11001-14000", keep="verdicts")
    finish()
    records = list(queue.results(job))
    assert [record.deal for record in records] == list(range(11001, 14001))
    assert [record.deal for record in records if record.outcome.verdict != "solved"] == [11982]
    assert (records[0].moves, records[0].outcome.states) == (None, None)
    assert sum(queue.status(job).summary.lengths.values()) == 2999


def test_a_submit_that_fails_halfway_leaves_nothing(queue, client, monkeypatch):
    monkeypatch.setattr(staging, "FLUSH_BYTES", 100)

    def boards():
        yield from [("a", BOARD)] * 10
        assert list(queue.jobs()) == []
        assert {client.ttl(key) > 0 for key in client.scan_iter()} == {
            True
        }  # so a kill leaves nothing either
        yield "b", deal(1, Rules(cells=2), "microsoft")

    with pytest.raises(BoardError, match="rules"):
        queue.submit(boards())
    assert client.keys() == []


def test_a_submit_whose_first_boards_expired_is_refused(queue, client, monkeypatch):
    monkeypatch.setattr(staging, "FLUSH_BYTES", 100)

    def boards():
        yield from [("a", BOARD)] * 10
        client.delete(*client.keys())
        yield "b", BOARD

    with pytest.raises(ServerError, match="nothing was queued"):
        queue.submit(boards())
    assert client.keys() == []


def test_of_two_submits_racing_for_a_name_one_wins(queue):
    def boards():
        queue.submit(deals="1-5", name="same")
        yield "a", BOARD

    with pytest.raises(JobError, match="already"):
        queue.submit(boards(), name="same")
    assert [job.total for job in queue.jobs()] == [5]


def test_names_are_text_and_made_up_names_avoid_those_in_use(queue):
    names = ["job-2", "*", "fcq:jobs {x} <b>é", None, None]
    assert [queue.submit(deals="1", name=name).name for name in names] == [*names[:3], "job-1", "job-3"]
    assert (queue.job("*").name, queue.job().name) == ("*", "job-3")


@pytest.mark.parametrize("name", ["", " a", "a\nb", "\x1b[2J", "x" * 201, "\udce9"])
def test_a_name_that_could_not_be_typed_back_is_refused(queue, name):
    with pytest.raises(JobError, match="printable"):
        queue.submit(deals="1", name=name)


def test_only_a_worker_imports_celery():
    code = "import sys, fcq.workers, fcq.cli.commands.fleet\n"
    code += "print({'celery', 'fakeredis'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-P", "-c", code], text=True) == "set()\n"
