import random

import pytest
from positions import position
from reading import read_board

from fcq.solver import Rules
from fcq.solver.model.games import GAMES
from fcq.solver.text.standard import read_standard


@pytest.mark.parametrize("game", GAMES)
def test_the_short_cut_reads_what_the_full_reader_does(game):
    rules, chance = Rules.of(game), random.Random(game)
    for board in (position(rules, chance) for _ in range(10)):
        assert read_standard(str(board), rules) == (None if rules.base_rank != 1 else board)
        assert read_standard(f"{board}\n", rules) is None
        assert read_board(f"{board}\n", rules) == (board, [])
