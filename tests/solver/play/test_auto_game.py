"""Hints with both automatic moves and taking back, against a plain search of that game."""

import random
from pathlib import Path

import pytest
from endgames import TAKE_BACK_MIXES, endgame, endgames, name_of

from fcq.solver import Limits, Rules, hint, parse_board, solve
from fcq.solver.model.automatic import play_turn
from fcq.solver.model.outcome import Outcome
from fcq.solver.play.hints import search_turns

ANSWERS = Path(__file__).parents[2] / "data/answers"


def can_be_won(start, most_positions=250):
    """Breadth first over every turn; None if there are too many positions."""
    met = [start]
    seen = {start}
    for board in met:
        if board.is_won():
            return True
        fresh = {play_turn(board, move)[1] for move in board.legal_moves()} - seen
        seen |= fresh
        met += sorted(fresh, key=str)
        if len(met) > most_positions:
            return None
    return False


def follow(board):
    seen = set()
    while not board.is_won():
        assert board not in seen
        seen.add(board)
        board = play_turn(board, hint(board, auto_play=True).move)[1]
    return len(seen)


@pytest.mark.parametrize("mix", TAKE_BACK_MIXES, ids=name_of)
def test_verdicts_and_marks_are_those_of_a_plain_search_and_hints_win(mix):
    verdicts = set()
    for board in endgames(mix, 25, most_cards=13):
        if (expected := can_be_won(board)) is None:
            continue
        advice = hint(board, auto_play=True, every_move=True)
        assert advice.verdict == ("solved" if expected else "unsolvable"), str(board)
        verdicts.add(advice.verdict)
        for move, outcome in advice.choices:
            assert can_be_won(play_turn(board, move)[1]) in (None, outcome.verdict == "solved"), str(board)
        if expected:
            follow(board)
    assert "solved" in verdicts


def test_losses_to_the_automatic_moves_alone_are_those_of_a_plain_search():
    found, chance = {True: 0, False: 0}, random.Random(0)
    for _ in range(6000):
        board = endgame(Rules(columns=chance.choice([3, 4, 5]), cells=0, take_back=True), chance, 16)
        win = solve(board).moves
        if (
            win
            and any(move.source.kind == "foundation" for move in win)
            and (expected := can_be_won(board)) is not None
        ):
            assert hint(board, auto_play=True).verdict == ("solved" if expected else "unsolvable"), str(board)
            found[expected] += bool(not expected or follow(board))
    assert all(found.values()), found


def test_a_hint_does_not_walk_into_the_automatic_moves():
    board = parse_board(
        (ANSWERS / "auto-bad-hint.txt").read_text(), Rules(columns=5, cells=0, take_back=True)
    )
    assert follow(board)
    marks = {
        str(move.target): after.verdict
        for move, after in hint(board, auto_play=True, every_move=True).choices
    }
    assert marks["foundation"] == "unsolvable"
    lost = hint(board, played="4h", auto_play=True)
    assert lost.turning_point == (0, 1) and lost.better != lost.played.moves[0]


def test_a_game_that_only_its_automatic_moves_lose_is_told_so(fcq):
    path, rules = ANSWERS / "auto-lost.txt", Rules(columns=4, cells=0, take_back=True)
    board = parse_board(path.read_text(), rules)
    assert can_be_won(board) is False and hint(board).verdict == "solved"
    fields = hint(board, auto_play=True).to_json()
    assert (fields["verdict"], fields["without_auto_play"]["verdict"]) == ("unsolvable", "solved")
    said = fcq("hint", path, "--stacks-num", 4, "--freecells-num", 0, "--take-back", "--auto-play").stdout
    assert "cannot be won with automatic moves" in said and "Only the automatic moves lose it" in said


def test_a_search_of_turns_that_meets_a_limit_is_undecided():
    board = parse_board((ANSWERS / "auto-lost.txt").read_text(), Rules(columns=4, cells=0, take_back=True))
    win = solve(board).outcome
    limited = search_turns(board, lambda _: Outcome("undecided", "states"), lambda each: each, Limits(), None)
    assert win.verdict == "solved" and limited.verdict == "undecided"
    assert (
        search_turns(
            board, lambda each: solve(each).outcome, lambda each: each, Limits(max_states=1), None
        ).limit
        == "states"
    )
