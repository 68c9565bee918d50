import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcq.solver.model.outcome import FewestCells, Grade, Optimality, Outcome, Proof
from fcq.solver.version import VERSION
from fcq.workers import FormatError
from fcq.workers.formats import block
from fcq.workers.formats.block import Block, Thrift

costs = {"states": st.integers(0, 2**40), "seconds": st.integers(0, 10**12).map(lambda n: n / 1e9)}
values = st.none() | st.booleans() | st.integers()
findings = {
    "optimality": st.none() | st.builds(Optimality, values, values),
    "fewest_cells": st.none() | st.builds(FewestCells, values, values, values),
    "grade": st.none() | st.builds(Grade, values, values),
}
moves = st.binary().map(lambda half: half * 2)
layers = st.lists(st.integers(0, 2**52 - 1), max_size=16).map(tuple)
proofs = st.none() | st.builds(Proof, st.sampled_from(["relaxation", "real"]), layers)
outcomes = st.one_of(
    st.builds(
        Outcome,
        st.just("solved"),
        packed_moves=moves,
        limit=st.none(),
        error=st.none(),
        proof=st.none(),
        certified=st.none(),
        **findings,
        **costs,
    ),
    st.builds(
        lambda **fields: Outcome("unsolvable", **fields), proof=proofs, certified=st.booleans(), **costs
    ),
    st.builds(lambda **fields: Outcome("unsolvable", **fields), proof=proofs, **findings, **costs),
    st.builds(lambda states, seconds: Outcome("undecided", "memory", states, seconds), **costs),
    st.builds(lambda error: Outcome("failed", error=error), st.text(min_size=1)),
)


@given(st.integers(0, 10**15), st.lists(outcomes, min_size=1))
def test_outcomes_come_back_as_they_went_in(start, given_outcomes):
    unpacked = Block.unpack(Block.of(start, given_outcomes).pack())
    assert list(unpacked.outcomes()) == list(enumerate(given_outcomes, start))


def test_verdicts_keep_whole_only_what_was_costly_undecided_or_failed():
    cheap, costly = Outcome("solved", None, 99, 0.5, b"ab"), Outcome("solved", None, 100, 0.5, b"cd")
    undecided, failed = Outcome("undecided", "states", 5, 0.25), Outcome("failed", error="no")
    lost, graded = Outcome("unsolvable", None, 7, 0.5), cheap._replace(grade=Grade(3, None))
    unpacked = Block.unpack(
        Block.of(10, [cheap, costly, undecided, failed, lost, graded], Thrift(100)).pack()
    )
    assert [outcome for _, outcome in unpacked.outcomes()] == [
        *(Outcome("solved"), costly, undecided, failed),
        *(Outcome("unsolvable"), Outcome("solved", grade=Grade(3, None))),
    ]
    assert [offset for offset, _ in unpacked.outcomes(["unsolvable", "failed"])] == [13, 14]


def test_verdicts_keep_the_proof_only_of_a_costly_loss():
    costly = Outcome("unsolvable", None, 100, 0.5, proof=Proof("real", (0,)))
    cheap = costly._replace(states=99)
    graded = cheap._replace(grade=Grade(None, None))
    unpacked = Block.unpack(Block.of(0, [cheap, graded, costly], Thrift(100)).pack())
    assert [outcome.proof for _, outcome in unpacked.outcomes()] == [None, None, costly.proof]


def test_the_same_proof_on_every_board_takes_next_to_no_room():
    lost = Outcome("unsolvable", None, 1, 0.5)
    bare, proved = (
        len(Block.of(0, [lost._replace(proof=proof)] * 4096).pack()) for proof in (None, Proof("real", ()))
    )
    assert proved - bare < 100


@pytest.mark.parametrize(("losses", "bits_a_board"), [(0.5, 2), (0.0001, 0.05)])
def test_verdicts_take_two_bits_or_far_less(losses, bits_a_board):
    chance = random.Random(1).random
    many = [
        Outcome("unsolvable" if chance() < losses else "solved", states=1) for _ in range(block.MAX_BOARDS)
    ]
    assert len(Block.of(0, many, Thrift(100)).pack()) * 8 <= bits_a_board * len(many)


def test_a_block_cut_short_or_altered_is_refused():
    data = Block.of(0, [Outcome("solved", None, 1, 0.1, b"abcd")] * 9).pack()
    for damaged in [*(data[:size] for size in range(len(data))), data[:-1] + bytes([data[-1] ^ 1])]:
        with pytest.raises(FormatError):
            Block.unpack(damaged)


def test_findings_on_every_board_take_a_few_bits():
    choose = random.Random(1).choice
    fewest = [FewestCells(cells, cells) for cells in range(4)]
    many = [
        Outcome("solved", states=1, fewest_cells=choose(fewest), grade=Grade("easy", 1.0))
        for _ in range(20_000)
    ]
    data = Block.of(0, many, Thrift(100)).pack()
    assert len(data) * 8 <= 4 * len(many)
    assert [outcome.extra for _, outcome in Block.unpack(data).outcomes()] == [each.extra for each in many]


def test_true_and_one_stay_apart():
    outcomes = [Outcome("solved", optimality=Optimality(value, None)) for value in (True, 1, 1.0)]
    unpacked = Block.unpack(Block.of(0, outcomes).pack())
    assert [repr(outcome.extra["optimal"]) for _, outcome in unpacked.outcomes()] == ["True", "1", "1.0"]


def test_a_retried_board_names_the_release_that_decided_it():
    undecided, lost = Outcome("undecided", "states", 5, 0.25), Outcome("unsolvable", None, 7, 0.5)
    older = replace(Block.of(10, [lost, undecided, undecided], Thrift(100)), version="0.0.1")
    unpacked = Block.unpack(older.retried({12: lost}, Thrift(100)).part(range(11, 13)).pack())
    assert list(unpacked.outcomes()) == [(11, undecided), (12, Outcome("unsolvable"))]
    assert (unpacked.version, unpacked.retried_by) == ("0.0.1", {12: VERSION})
