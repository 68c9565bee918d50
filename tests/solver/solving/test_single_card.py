import pytest
from endgames import RULE_MIXES, endgames, name_of

from fcq.solver.model.moves import FOUNDATION
from fcq.solver.solving.single_card import split_runs


@pytest.mark.parametrize("mix", RULE_MIXES, ids=name_of)
def test_a_spelt_move_is_legal_and_ends_where_the_run_move_does(mix):
    for board in endgames(mix, 25, most_cards=26):
        for move in board.legal_moves():
            spelt, after = split_runs(board, [move]), board
            for step in spelt:
                after = after.play(step)
            assert after == board.play(move)
            if mix.sequence_move == "limited" and not mix.is_simon:
                assert all(step.count == 1 for step in spelt)
            if move.count == 1 or move.target == FOUNDATION:
                assert spelt == [move]
