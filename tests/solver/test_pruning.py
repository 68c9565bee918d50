import pytest
from endgames import RULE_MIXES, endgames, name_of, replays_to_a_win, shortest_win

from fcq.solver.kernel.engine import Engine
from fcq.solver.packing import pack_board, unpack_moves
from fcq.solver.plans import family_of, plan_of
from fcq.solver.settings import Limits


@pytest.mark.parametrize("mix", RULE_MIXES, ids=name_of)
def test_both_searches_agree_with_an_unpruned_one(mix):
    for board in endgames(mix, 12):
        plan = plan_of(family_of(board.rules))
        verdicts = set()
        for restarts in (plan.restarts, []):
            outcome = Engine(board.rules, Limits(), restarts, plan.complete).solve(pack_board(board))
            verdicts.add(outcome.verdict)
            if outcome.verdict == "solved":
                assert replays_to_a_win(board, unpack_moves(board, outcome.packed_moves))
        if verdicts != {"solved"}:
            assert verdicts == {"unsolvable"}, f"{board.rules}\n{board}"
            assert shortest_win(board) in (None, "unknown"), f"{board.rules}\n{board}"
