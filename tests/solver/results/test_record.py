import json

import pytest

from fcq.solver.deals import deal
from fcq.solver.model.outcome import Grade, Outcome, Proof
from fcq.solver.model.settings import Settings
from fcq.solver.results.record import Record
from fcq.solver.solving.solver import Solver

SETTINGS = Settings()


def test_a_deal_is_laid_out_and_its_moves_win():
    record = Record(SETTINGS, Solver(SETTINGS).solve(deal(24)), deal=24)
    board = record.board
    for move in record.moves:
        board = board.play(move)
    assert board.is_won()
    assert record.to_json_text() == json.dumps(record.to_json())
    assert ": 4C 2C 9C 8C QS 4S 2H\n" in record.to_json()["board"]


def test_what_was_not_kept_is_null():
    fields = json.loads(Record(SETTINGS, Outcome("solved"), source="a.txt").to_json_text())
    nulls = {name for name, value in fields.items() if value is None}
    assert nulls == {"deal", "numbering", "limit", "states", "seconds", "board", "moves"}


@pytest.mark.parametrize(
    ("proof", "shown"),
    [
        (None, None),
        (Proof("real", ()), {"search": "real", "layers": []}),
        (
            Proof("relaxation", (0, 0b11 << 40, 1 | 0b11 << 40 | 1 << 51)),
            {"search": "relaxation", "layers": [[], ["JH", "JC"], ["AH", "JH", "JC", "KS"]]},
        ),
    ],
)
def test_a_loss_has_its_proof_or_null(proof, shown):
    record = Record(SETTINGS, Outcome("unsolvable", proof=proof), deal=11982)
    assert record.to_json()["proof"] == shown
    assert record.to_json_text() == json.dumps(record.to_json())


@pytest.mark.parametrize("verdict", ["solved", "undecided", "failed"])
def test_other_verdicts_have_no_proof(verdict):
    record = Record(SETTINGS, Outcome(verdict), deal=1)
    assert "proof" not in record.to_json() | json.loads(record.to_json_text())


def test_errors_and_findings_join_the_record():
    fields = Record(SETTINGS, Outcome("failed", error="crashed", grade=Grade(3, None)), deal=1).to_json()
    assert (fields["error"], fields["grade"], fields["moves"]) == ("crashed", 3, None)
