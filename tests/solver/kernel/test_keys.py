"""Keys round-trip, and two positions share one only if they differ by the order of columns and cells."""

import random
from functools import cache

import pytest
from endgames import SOME_MIXES, endgames, name_of
from positions import position as random_position
from probing import in_order, probe_for, reachable

from fcq.solver import Rules, deal
from fcq.solver.model.games import GAMES
from fcq.solver.packing import pack_board, unpack_board

TUNED_GAMES = [rules for rules in map(Rules.of, GAMES) if not rules.special_rules and rules.base_rank == 1]


def check_keys(board, most):
    probe = probe_for(board.rules)

    @cache
    def seen_as(position):
        return in_order(unpack_board(probe.board(position), board.rules))

    boards = {}
    for key, position in reachable(probe, probe.quiet(probe.start(pack_board(board))), most).items():
        assert seen_as(probe.position_for(key)) == seen_as(position)
        assert probe.is_consistent(probe.position_for(key))
        for after in probe.successors(position):
            assert probe.is_consistent(after)
            assert boards.setdefault(probe.key(after), seen_as(after)) == seen_as(after)
    return len(boards)


@pytest.mark.parametrize("mix", SOME_MIXES, ids=name_of)
def test_keys_of_endgames(mix):
    assert sum(check_keys(board, 25) for board in endgames(mix, 4, most_cards=30))


@pytest.mark.parametrize("rules", [*TUNED_GAMES, Rules(columns=20, cells=12)], ids=str)
def test_keys_of_whole_games(rules):
    chance = random.Random(rules.game)
    assert sum(check_keys(random_position(rules, chance), 12) for _ in range(4))


def test_the_consistency_check_notices_a_change_to_any_part_of_a_position():
    probe = probe_for(Rules())
    sound = probe.start(pack_board(deal(1)))
    assert probe.is_consistent(sound)
    cells, home, tops, free_cells, segments_left, first_column = (
        0,
        24,
        32,
        48,
        52,
        56,
    )  # offsets in the struct
    for at in (cells, home, tops, free_cells, segments_left, first_column):
        assert not probe.is_consistent(sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :])
