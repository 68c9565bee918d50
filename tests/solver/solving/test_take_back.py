"""Games in which a card may come back. The kernel's own tests have such rules among their mixes too."""

from collections import Counter
from functools import cache

import pytest
from careless import lost_positions, taking_back
from endgames import SCALE, replays_to_a_win, shortest_win

from fcq.solver import (
    IllegalMoveError,
    Limits,
    Move,
    Place,
    Rules,
    RulesError,
    Settings,
    deal,
    hint,
    parse_board,
    solve,
)
from fcq.solver.model.games import GAMES
from fcq.solver.model.moves import FOUNDATION
from fcq.solver.packing import pack_moves, replay
from fcq.solver.solving.solver import check_loss

RULES = [
    Rules(cells=2),
    Rules.of("forecell"),
    Rules.of("streets_and_alleys"),
    Rules(columns=6),
]


@cache
def rescued():
    boards = map(taking_back, lost_positions(Rules(cells=2), range(1, 80)))
    return [board for board in boards if solve(board).verdict == "solved"]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_checker_confirms_what_stays_lost_and_the_rest_is_won(rules):
    found = Counter()
    for board in map(taking_back, lost_positions(rules, range(1, 80 * SCALE))):
        record = solve(board, Limits(max_states=10_000), certify=True)
        assert record.verdict != "failed" and record.outcome.certified is not False, board
        if record.moves:
            assert replays_to_a_win(board, record.moves)
            assert any(move.source == FOUNDATION for move in record.moves)
        found[record.verdict] += 1
    assert found["solved"] and found["unsolvable"]


def test_a_card_whose_children_are_home_may_still_be_needed():
    rules = Rules(columns=3, cells=0, take_back=True)
    board = parse_board("Foundations: H-7 C-J D-J S-Q\n: KD KS QH QD\n: JH TH KH\n: 8H KC QC 9H\n", rules)
    assert (
        solve(board.play(Move(board.columns[0][-1], 1, Place("column", 1), FOUNDATION))).verdict
        == "unsolvable"
    )
    assert check_loss(board, None, Settings()).status == "refuted"
    record = solve(board, goal="optimal")
    assert record.verdict == "solved" and len(record.moves) == shortest_win(board, 20_000)


@pytest.mark.parametrize("game", [game for game in GAMES if game not in ("simple_simon", "penguin")])
def test_a_deal_that_needs_no_card_back_has_the_same_solution(game):
    for number in range(1, 4):
        board, limits = deal(number, Rules.of(game)), Limits(max_states=5000)
        if (plain := solve(board, limits, goal="short")).moves:
            assert solve(taking_back(board), limits, goal="short").moves == plain.moves


def test_every_option_works_with_it():
    board = rescued()[0]
    for options in ({"goal": "short"}, {"single_card": True}, {"grade": True}, {"fewest_cells": True}):
        record = solve(board, **options)
        assert replays_to_a_win(record.board, record.moves)


def test_hints_that_take_cards_back_end_in_a_win():
    assert len(rescued()) >= 5
    for board in rescued()[: 5 * SCALE]:
        seen = set()
        while not board.is_won():
            assert board not in seen
            seen.add(board)
            board = board.play(hint(board, Limits(max_states=20_000)).move)


def test_the_referee_lets_only_a_top_card_back_and_only_under_the_rule():
    text = "Foundations: H-Q C-K D-K S-K\n: KH\n"
    board, cell = parse_board(text, Rules(take_back=True)), Place("cell", 1)
    (king,), (queen, *_) = board.columns[0], board.foundation_tops()
    last = Move(king, 1, Place("column", 1), FOUNDATION)

    def there_and_back(card):
        return pack_moves([Move(card, 1, FOUNDATION, cell), Move(card, 1, cell, FOUNDATION), last], base=1)

    assert replay(board, there_and_back(queen))
    for start, card in ((board, queen._replace(rank=11)), (board, king), (parse_board(text), queen)):
        with pytest.raises(IllegalMoveError):
            replay(start, there_and_back(card))


def test_simple_simon_has_no_such_rule():
    with pytest.raises(RulesError, match="simple_simon"):
        Rules.of("simple_simon", take_back=True)
    with pytest.raises(RulesError, match="True or False"):
        Rules(take_back="yes")
