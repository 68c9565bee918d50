from operator import eq, le

import pytest
from endgames import SOME_MIXES, endgames, name_of, replays_to_a_win, shortest_win

from fcq.solver import InputError, Limits, Rules, deal, solve
from fcq.solver.kernel.engine import Engine
from fcq.solver.model.games import GAMES
from fcq.solver.packing import pack_board
from fcq.solver.weights.plans import plan_name_for, plan_of


@pytest.mark.parametrize("mix", SOME_MIXES, ids=name_of)
def test_a_proved_length_is_that_of_an_unpruned_search(mix):
    compared = 0
    for board in endgames(mix, 14, most_cards=13 if mix.is_simon else 9):
        record = solve(board, goal="optimal")
        if record.verdict == "solved" and (expected := shortest_win(board, 400)) != "unknown":
            assert replays_to_a_win(board, record.moves)
            assert record.outcome.extra == {"optimal": True, "lower_bound": expected}, (
                f"{board.rules}\n{board}"
            )
            assert len(record.moves) == expected
            compared += 1
    assert compared


@pytest.mark.parametrize("mix", SOME_MIXES, ids=name_of)
def test_digs_alone_find_as_short_a_win_as_a_beam_that_keeps_everything(mix):
    compared = 0
    for board in endgames(mix, 16, most_cards=13 if mix.is_simon else 24):
        plan, limits = plan_of(plan_name_for(board.rules)), Limits(max_states=200_000)
        proved = Engine(board.rules, limits, plan._replace(width=0), "optimal").solve(pack_board(board))
        if proved.optimality.optimal and proved.states < 3000:
            wide = Engine(board.rules, Limits(), plan._replace(width=10**6), "short").solve(pack_board(board))
            # A beam takes a card back only where it must, and counts that as one move.
            assert (le if mix.take_back else eq)(proved.length, wide.length), f"{board.rules}\n{board}"
            compared += 1
    assert compared


@pytest.mark.parametrize(("number", "length"), [(2, 73), (3, 70)])
def test_lengths_published_by_paul_and_helmert_are_proved(number, length):
    record = solve(deal(number), goal="optimal")
    assert (len(record.moves), record.fields()["optimal"]) == (length, True)


@pytest.mark.parametrize("game", GAMES)
def test_shortening_keeps_every_win_within_the_same_limits(game):
    limits = Limits(max_states=20_000)
    for board in (deal(number, Rules.of(game)) for number in range(1, 5)):
        plain, short = solve(board, limits), solve(board, limits, goal="short")
        assert short.verdict == plain.verdict
        assert (short.outcome.length or 0) <= (plain.outcome.length or 0)
        assert short.outcome.states <= limits.max_states


@pytest.mark.parametrize(
    "limits", [Limits(max_states=5000), Limits(max_memory=1 << 20), Limits(max_seconds=0.05)]
)
def test_at_a_limit_the_best_win_is_not_called_optimal(limits):
    fields = (record := solve(deal(4), limits, goal="optimal")).fields()
    assert (fields["verdict"], fields["limit"], fields["optimal"]) == ("solved", None, False)
    assert 52 < fields["lower_bound"] <= 79 <= len(record.moves)


def test_a_lost_board_has_no_bound():
    assert solve(deal(11982), goal="optimal").outcome.extra == {"optimal": False, "lower_bound": None}


def test_single_cards_are_not_counted_as_optimal():
    with pytest.raises(InputError, match="does not combine"):
        solve(deal(1), goal="optimal", single_card=True)
