from collections import Counter
from functools import cache

import pytest
from endgames import RULE_MIXES, SCALE, endgames, name_of, replays_to_a_win, shortest_win

from fcq.solver import Rules, deal
from fcq.solver.kernel.engine import Engine
from fcq.solver.model.settings import Limits
from fcq.solver.packing import pack_board, unpack_moves
from fcq.solver.weights.plans import Plan, plan_name_for, plan_of


@pytest.mark.parametrize("mix", RULE_MIXES, ids=name_of)
def test_both_searches_agree_with_an_unpruned_one(mix):
    confirmed = Counter()
    for number, board in enumerate(endgames(mix, 2000)):
        if number >= 12 * SCALE and min(confirmed["solved"], confirmed["unsolvable"]) >= 2:
            return
        plan = plan_of(plan_name_for(board.rules))
        verdicts = set()
        for restarts in (plan.restarts, []):
            outcome = Engine(board.rules, Limits(), plan._replace(restarts=restarts)).solve(pack_board(board))
            verdicts.add(outcome.verdict)
            if outcome.verdict == "solved":
                assert replays_to_a_win(board, unpack_moves(board, outcome.packed_moves))
        if verdicts == {"solved"}:
            confirmed["solved"] += 1
            continue
        assert verdicts == {"unsolvable"}, f"{board.rules}\n{board}"
        shortest = shortest_win(board)
        assert shortest in (None, "unknown"), f"{board.rules}\n{board}"
        confirmed["unsolvable"] += shortest is None
    pytest.fail(f"too few verdicts were confirmed: {confirmed}")


@pytest.mark.parametrize(
    "mix",
    [mix for mix in RULE_MIXES if mix.decks == 1 and mix.built_by != "suit" and not mix.is_simon],
    ids=name_of,
)
def test_the_relaxation_is_never_lost_where_the_real_one_is_won(mix):
    complete, limits = plan_of(plan_name_for(mix)).complete, Limits(max_states=20_000)
    engine_for = cache(lambda rules, relaxes: Engine(rules, limits, Plan([], complete, relaxes)))
    found = Counter()
    for board in endgames(mix, 400, most_cards=36):
        found[
            tuple(
                engine_for(board.rules, relaxes).solve(pack_board(board)).verdict for relaxes in (True, False)
            )
        ] += 1
        assert not found["unsolvable", "solved"], f"{board.rules}\n{board}"
    assert found["solved", "solved"] and found["unsolvable", "unsolvable"]


def test_weights_that_shun_the_foundations_do_not_stall_the_relaxation():
    weights = plan_of("freecell").complete | {"to_home": 20_000}
    states = [
        Engine(Rules(), Limits(max_states=500_000), Plan([], weights, relaxes))
        .solve(pack_board(deal(24)))
        .states
        for relaxes in (True, False)
    ]
    assert states[0] < 3 * states[1] < 500_000


@pytest.mark.parametrize("trial_states", [5, 50, 2000])
def test_a_sharpened_game_is_never_lost_where_the_real_one_is_won(trial_states):
    exact = Plan([], plan_of("few_cells").complete, relaxes=False)
    sharpened = exact._replace(relaxes=True, first_try=1, trial_states=trial_states)
    engine_for = cache(lambda rules, is_exact: Engine(rules, Limits(), exact if is_exact else sharpened))
    verdicts = set()
    for board in endgames(Rules(), 600, most_cards=34):
        ours, real = (
            engine_for(board.rules, is_exact).solve(pack_board(board)) for is_exact in (False, True)
        )
        assert ours.verdict == real.verdict, f"{board.rules}\n{board}"
        verdicts.add(real.verdict)
    assert verdicts == {"solved", "unsolvable"}


def test_sharp_pairs_decide_a_deal_whose_relaxation_is_won():
    rules, limits = Rules(cells=0), Limits(max_states=1_500_000)
    plan = plan_of("few_cells")._replace(first_try=1, trial_states=100_000)
    assert Engine(rules, limits, plan).solve(pack_board(deal(21430019, rules))).verdict == "unsolvable"
