import random
from functools import reduce

import pytest
from endgames import endgames, shortest_win

from fcq.solver import Board, Limits, Move, Rules, deal, hint, solve
from fcq.solver.packing import pack_moves
from fcq.solver.solving.solver import Solver


def follow_hints(board, limits):
    seen = set()
    while not board.is_won():
        assert board not in seen
        seen.add(board)
        board = board.play(hint(board, limits).move)
    return len(seen)


@pytest.mark.parametrize(
    ("game", "states"), [("freecell", 25_000), ("bakers_game", 25_000), ("simple_simon", 5000)]
)
def test_hints_lead_to_a_win(game, states):
    assert follow_hints(deal(1, Rules.of(game)), Limits(max_states=states))


def test_hints_do_not_loop_where_each_position_s_own_solution_would(monkeypatch):
    solve_directly, detours = Solver.solve, []

    def solve_with_a_detour(solver, board):
        """Start with a move and its undoing, so that following first moves goes to and fro."""
        outcome = solve_directly(solver, board)
        for move in board.legal_moves() if outcome.packed_moves else ():
            back = Move(move.card, move.count, move.target, move.source)
            if move.source.kind == "column" and back in board.play(move).legal_moves():
                detours.append(move)
                return outcome._replace(
                    packed_moves=pack_moves([move, back], board.base) + outcome.packed_moves
                )
        return outcome

    monkeypatch.setattr(Solver, "solve", solve_with_a_detour)
    for board in endgames(Rules(), 25, most_cards=18):
        if solve(board).verdict == "solved":
            follow_hints(board, Limits())
    assert detours


def test_each_move_is_judged_as_an_unpruned_search_would():
    marks = set()
    for board in endgames(Rules(), 25, most_cards=12):
        for move, outcome in hint(board, every_move=True).choices:
            if (expected := shortest_win(board.play(move), 200)) != "unknown":
                assert outcome.verdict == ("unsolvable" if expected is None else "solved")
                marks.add(outcome.verdict)
    assert marks == {"solved", "unsolvable"}


@pytest.mark.parametrize("number", range(1, 6))
def test_the_turning_point_turns_a_win_into_a_loss(number):
    start, chance, moves = deal(number), random.Random(number), []
    board = start
    while solve(board).verdict == "solved" or (len(moves) % 5 and any(board.legal_moves())):
        moves.append(chance.choice(list(board.legal_moves())))
        board = board.play(moves[-1])
    before, lost = hint(start, played=moves).turning_point
    assert lost == before + 1
    assert solve(reduce(Board.play, moves[:before], start)).verdict == "solved"
    assert solve(reduce(Board.play, moves[:lost], start)).verdict == "unsolvable"
