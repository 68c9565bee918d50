from endgames import replays_to_a_win
from positions import HARD_DEAL

from fcq.solver import Limits, Rules, deal, parse_board, solve
from fcq.solver.solving.grades import GRADES


def test_the_record_is_that_of_the_fewest_cells():
    for number in range(1, 9):
        record = solve(deal(number), fewest_cells=True)
        fields = record.to_json()
        cells = fields["fewest_cells"]
        assert fields["rules"]["cells"] == fields["cells_lower_bound"] == len(record.board.cells) == cells
        assert "cells" not in fields
        assert replays_to_a_win(record.board, record.moves)
        assert solve(deal(number, Rules(cells=cells - 1))).verdict == "unsolvable"


def test_more_cells_than_the_game_has_are_tried():
    assert solve(deal(11982), fewest_cells=True).fields()["fewest_cells"] == 5


def test_cards_that_are_in_cells_need_them():
    board = deal(1, Rules.of("eight_off"))
    record = solve(board, fewest_cells=True, goal="short", single_card=True)
    assert record.fields()["fewest_cells"] >= 4
    assert set(record.board.cells) - {None} == set(board.cells) - {None}
    assert replays_to_a_win(record.board, record.moves)


def test_an_open_case_differs_from_a_lost_one():
    limits = Limits(max_states=100_000)
    open_case = solve(deal(HARD_DEAL), limits, fewest_cells=True).fields()
    assert (open_case["verdict"], open_case["fewest_cells"], open_case["cells_lower_bound"]) == (
        "solved",
        None,
        0,
    )
    assert open_case["states"] <= limits.max_states

    one_column = parse_board(
        " ".join(rank + suit for rank in "A23456789TJQK" for suit in "HCDS"), Rules(columns=1)
    )
    lost = solve(one_column, fewest_cells=True).fields()
    assert (lost["verdict"], lost["fewest_cells"], lost["cells_lower_bound"]) == ("unsolvable", None, 13)


def test_single_card_spells_the_same_solution_out():
    plain, spelt = solve(deal(1)), solve(deal(1), single_card=True)
    assert any(move.count > 1 for move in plain.moves)
    assert {move.count for move in spelt.moves} == {1}
    assert replays_to_a_win(spelt.board, spelt.moves)


def test_every_grade_is_met_and_grades_repeat():
    graded = [solve(deal(number), grade=True).outcome.extra for number in range(1, 60)]
    assert {extra["grade"] for extra in graded} == set(GRADES)
    assert graded[0] == solve(deal(1), goal="short", grade=True).outcome.extra


def test_a_lost_board_has_no_grade():
    assert solve(deal(11982), grade=True).outcome.extra == {"grade": None, "simple_play": None}
