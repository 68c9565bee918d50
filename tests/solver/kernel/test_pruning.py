from collections import Counter

import pytest
from endgames import RULE_MIXES, SCALE, endgames, name_of, replays_to_a_win, shortest_win

from fcq.solver.kernel.engine import Engine
from fcq.solver.model.settings import Limits
from fcq.solver.packing import pack_board, unpack_moves
from fcq.solver.weights.plans import plan_name_for, plan_of


@pytest.mark.parametrize("mix", RULE_MIXES, ids=name_of)
def test_every_search_agree_with_an_unpruned_one(mix):
    confirmed = Counter()
    for number, board in enumerate(endgames(mix, 2000)):
        if number >= 12 * SCALE and min(confirmed["solved"], confirmed["unsolvable"]) >= 2:
            return
        plan = plan_of(plan_name_for(board.rules))
        verdicts = set()
        for changes in ({}, {"quick_states": 0}, {"quick_states": 0, "first_turn": 0}):
            outcome = Engine(board.rules, Limits(), plan._replace(**changes)).solve(pack_board(board))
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
