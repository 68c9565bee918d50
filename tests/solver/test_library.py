"""What `fcq.solver` offers besides `solve`, and its use from threads."""

import json
import signal
import threading
import time
from itertools import count, islice

import pytest
from positions import HARD_DEAL

from fcq.solver import InputError, Limits, Rules, deal, hint, solve, solve_deals, verify


def test_a_hint_is_what_the_command_prints(fcq):
    advice = hint(deal(617), played="7a 7b 7c", every_move=True)
    printed = fcq(
        "hint", "--deal", 617, "--played", "-", "--all", "--format", "json", stdin="7a 7b 7c"
    ).stdout
    assert advice.to_json() == json.loads(printed)
    assert advice.verdict == "solved" and advice.move in advice.board.legal_moves()


def test_moves_are_verified_as_objects_as_json_and_as_text():
    record = solve(deal(24))
    for moves in (
        record.moves,
        iter(record.moves),
        record.to_json()["moves"],
        json.dumps(record.to_json()).encode(),
    ):
        assert verify(deal(24), moves).wins
    slip = verify(deal(24), "4h 7a 7a").to_json()
    assert (slip["wins"], slip["illegal_move"], len(slip["moves"])) == (False, 3, 2)


@pytest.mark.parametrize("deals", ["11980-11983,5", [11980, 11981, 11982, 11983, 5.0]])
def test_many_deals_give_the_records_of_each(deals):
    rules = Rules(cells=3)
    records = list(solve_deals(deals, rules, single_card=True))
    assert [record.deal for record in records] == [11980, 11981, 11982, 11983, 5]
    assert {each.moves == solve(deal(each.deal, rules), single_card=True).moves for each in records} == {True}


def test_deals_without_end_are_solved_as_they_are_asked_for():
    assert [record.deal for record in islice(solve_deals(count(1)), 1500)] == list(range(1, 1501))


@pytest.mark.parametrize(
    "call",
    [
        lambda: hint("board"),
        lambda: hint(deal(1), 5),
        lambda: hint(deal(1), played="1a 2a"),
        lambda: verify(deal(1), 7),
        lambda: verify(deal(1), [object()]),
        lambda: solve(deal(1), auto_play="yes"),
        lambda: solve_deals(24),
        lambda: solve_deals("1-x"),
        lambda: list(solve_deals([1.5])),
        lambda: list(solve_deals(range(2))),
    ],
)
def test_bad_arguments_raise_input_errors(call):
    with pytest.raises(InputError):
        call()


@pytest.mark.parametrize(
    ("board", "options"),
    [
        (deal(HARD_DEAL, Rules(cells=0)), {}),
        (deal(30, Rules.of("simple_simon")), {}),
        (deal(5), {"goal": "optimal"}),
    ],
    ids=["layers", "best-first", "shortest"],
)
def test_other_threads_run_during_a_long_search(board, options):
    """A search that held the lock would let this thread count only before and after it."""
    search = threading.Thread(target=solve, args=(board, Limits(max_states=300_000)), kwargs=options)
    search.start()
    turns = 0
    while search.is_alive():
        time.sleep(0.001)
        turns += 1
    assert turns > 10


def test_a_signal_still_ends_a_long_search():
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    try:
        with pytest.raises(KeyboardInterrupt):
            solve(deal(5), goal="optimal")
    finally:
        signal.signal(signal.SIGALRM, previous)
