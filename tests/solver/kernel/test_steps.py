"""The kernel's steps, one at a time, against the plain model's moves."""

import random

import pytest
from endgames import SOME_MIXES, endgames, name_of
from probing import in_order, probe_for, reachable

from fcq.solver.kernel.families import classes_for
from fcq.solver.kernel.games.game import Policy
from fcq.solver.model.cards import DECK
from fcq.solver.model.moves import FOUNDATION
from fcq.solver.packing import PLACES, pack_board, unpack_board
from fcq.solver.weights.plans import plan_name_for, plan_of


def played(probe, position, move):
    return probe.moved(position, DECK.index(move.card), PLACES.index(move.source), PLACES.index(move.target))


def is_safe(board, card):
    """The rule of safe_moves.pxd, in its own words."""

    def height(suit):
        return min(board.foundations["HCDS".index(suit) :: 4])

    in_play = [each for each in DECK if each.rank > height(each.suit)]
    children = [each for each in DECK if board.rules.builds(each, card)]
    grandchildren = [each for each in in_play if any(board.rules.builds(each, child) for child in children)]
    waiting = [each for each in children if each in in_play]
    needed = [card, *waiting, *grandchildren] if waiting or board.rules.take_back else [card]
    return all(each.rank == height(each.suit) + 1 for each in needed)


@pytest.mark.parametrize("mix", SOME_MIXES, ids=name_of)
def test_single_moves_are_the_plain_moves_and_then_the_safe_ones(mix):
    for start in endgames(mix, 5, most_cards=30):
        rules = start.rules
        probe = probe_for(rules, classes_for(rules).single_move_game())
        position = probe.quiet(probe.start(pack_board(start)))
        chance = random.Random(str(start))
        for _ in range(5):
            board = unpack_board(probe.board(position), rules)
            homeward = [move.card for move in board.legal_moves() if move.target == FOUNDATION]
            assert rules.is_simon or not any(is_safe(board, card) for card in homeward), board
            expected = set()
            for move in board.legal_moves():
                after = played(probe, position, move)
                assert in_order(unpack_board(probe.board(after), rules)) == in_order(board.play(move))
                expected.add(probe.key(probe.quiet(after)))
            successors = probe.successors(position)
            assert set(map(probe.key, successors)) | {probe.key(position)} == expected | {probe.key(position)}
            if not successors:
                break
            position = chance.choice(successors)


@pytest.mark.parametrize("mix", [mix for mix in SOME_MIXES if not mix.is_simon], ids=name_of)
def test_only_safe_cards_are_forced_home(mix):
    forced = 0
    for board in endgames(mix, 30):
        probe = probe_for(board.rules, classes_for(board.rules).single_move_game())
        quiet = unpack_board(probe.board(probe.quiet(probe.start(pack_board(board)))), board.rules)
        while moves := [m for m in board.legal_moves() if m.target == FOUNDATION and is_safe(board, m.card)]:
            board, forced = board.play(moves[0]), forced + 1
        assert in_order(quiet).foundations == in_order(board).foundations
    assert forced


@pytest.mark.parametrize("mix", [mix for mix in SOME_MIXES if not mix.is_simon], ids=name_of)
def test_the_steps_reach_wherever_plain_moves_do(mix):
    """Lifts and drops leave nothing out: wherever some plain moves lead, once quiet, the steps lead too."""
    walks = 0
    for start in endgames(mix, 10):
        rules, chance = start.rules, random.Random(str(start))
        probe, single = probe_for(rules), probe_for(rules, classes_for(rules).single_move_game())
        single.start(pack_board(start))
        root = probe.quiet(probe.start(pack_board(start)))
        keys = reachable(probe, root, 3000)
        for _ in range(4 if len(keys) < 3000 else 0):
            position = root
            for _ in range(6):
                moves = list(unpack_board(probe.board(position), rules).legal_moves())
                if not moves:
                    break
                position = single.quiet(played(probe, position, chance.choice(moves)))
                assert probe.key(probe.quiet(position)) in keys, start
                walks += 1
    assert walks


@pytest.mark.parametrize("mix", SOME_MIXES, ids=name_of)
def test_the_likely_steps_lead_only_where_the_steps_do(mix):
    steps = 0
    for start in endgames(mix, 10):
        rules, plan = start.rules, plan_of(plan_name_for(start.rules))
        probe = probe_for(rules)
        likely = probe_for(rules, classes_for(rules).likely_game(Policy(plan.policy), plan))
        likely.start(pack_board(start))
        root = probe.quiet(probe.start(pack_board(start)))
        keys = reachable(probe, root, 2000)
        for position in list(keys.values())[:100]:
            for after in likely.successors(position):
                assert probe.is_consistent(after)
                assert len(keys) == 2000 or probe.key(after) in keys, start
                steps += 1
    assert steps
