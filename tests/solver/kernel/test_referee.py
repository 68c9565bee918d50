import random

import pytest
from endgames import SOME_MIXES, endgames, name_of, replays_to_a_win

from fcq.solver import IllegalMoveError, Limits, Move, Rules, Settings, deal
from fcq.solver.kernel.engine import Engine
from fcq.solver.packing import pack_board, pack_moves, unpack_moves
from fcq.solver.solving.solver import Solver
from fcq.solver.weights.plans import plan_of


def referee_accepts(board, moves):
    try:
        unpack_moves(board, pack_moves(moves, board.base))
    except IllegalMoveError:
        return False
    return True


def any_move(board, chance):
    """A move that is likely to be illegal, and the board that it would leave if it were allowed."""
    source = chance.choice([place for place in board.places() if board.cards_at(place)])
    target = chance.choice([place for place in board.places()[:-1] if place != source])
    run = board.cards_at(source)[-chance.randint(1, 4) :]
    after = board._with(source, board.cards_at(source)[: -len(run)])._with(
        target, board.cards_at(target) + run
    )
    return Move(run[0], len(run), source, target), after


@pytest.mark.parametrize("mix", SOME_MIXES, ids=name_of)
def test_the_referee_allows_just_what_the_plain_model_does(mix):
    chance, judged = random.Random(1), 0
    for board in endgames(mix, 20, most_cards=10):
        solver = Solver(Settings(rules=board.rules))
        for _ in range(12):
            move, after = any_move(board, chance)
            if after.miscounted() == ([], []) and (rest := solver.solve(after).packed_moves) is not None:
                moves = [move, *unpack_moves(after, rest)]
                assert referee_accepts(board, moves) == (move in board.legal_moves()), f"{move}\n{board}"
                judged += 1
    assert judged


def test_a_damaged_solution_passes_only_if_it_still_wins():
    board, chance = deal(24), random.Random(24)
    packed = Solver(Settings()).solve(board).packed_moves
    refused = 0
    for _ in range(2000):
        damaged = bytearray(packed)
        damaged[chance.randrange(len(packed))] = chance.randrange(256)
        try:
            moves = unpack_moves(board, bytes(damaged))
        except IllegalMoveError:
            refused += 1
        else:
            assert replays_to_a_win(board, moves)
    assert refused > 1900


@pytest.mark.parametrize("cut", [1, 2])
def test_a_solution_that_stops_short_is_refused(cut):
    packed = Solver(Settings()).solve(deal(24)).packed_moves
    with pytest.raises(IllegalMoveError):
        unpack_moves(deal(24), packed[:-cut])


@pytest.mark.parametrize("goal", ["any", "short", "optimal"])
def test_the_engine_calls_a_win_that_does_not_replay_a_failure(goal):
    engine = Engine(Rules(), Limits(), plan_of("freecell"), goal)
    win_of_another_deal = engine.solve(pack_board(deal(3))).packed_moves
    outcome = engine.solve(pack_board(deal(24)), win_of_another_deal[:20])
    assert (outcome.verdict, outcome.packed_moves, "does not replay" in outcome.error) == (
        "failed",
        None,
        True,
    )
