import csv
import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from fcq.solver import deal, parse_board
from fcq.solver.model.outcome import Outcome
from fcq.solver.solving.grades import GRADES
from fcq.solver.solving.solver import Solver

LOSING_MOVES = "7a 7b 7c 7d"  # of deal 617


def test_a_hint_is_a_move_that_verify_can_read(fcq):
    said = fcq("hint", "-", stdin=str(deal(24))).stdout
    verdict, move = said.removeprefix(f"{deal(24)}\nPlayed as freecell.\n").splitlines()
    assert verdict.startswith("This game can be won")
    assert fcq("hint", "--deal", 24, "--played", "-", stdin=move.rstrip(".")).stdout.startswith(
        "After 1 move:"
    )


def test_every_move_of_a_lost_game_loses(fcq):
    advice = json.loads(fcq("hint", "--deal", 11982, "--all", "--format", "json").stdout)
    assert (advice["verdict"], advice["move"]) == ("unsolvable", None)
    assert {choice["mark"] for choice in advice["choices"]} == {"losing"}


def test_the_move_that_lost_the_game_is_named(fcq):
    assert (
        "Move 4 lost it: Move 3D from"
        in fcq("hint", "--deal", 617, "--played", "-", stdin=LOSING_MOVES).stdout
    )
    choices = fcq("hint", "--deal", 617, "--played", "-", "--all", stdin=LOSING_MOVES[:-3]).stdout
    assert "losing     Move 3D from column 7 to cell 4" in choices
    assert "winning    Move" in choices


def test_no_move_is_blamed_for_a_lost_deal(fcq):
    assert "lost before the first move" in fcq("hint", "--deal", 11982, "--played", "-", stdin="1a").stdout


def test_a_limit_leaves_the_blame_open(fcq):
    flags = ["--played", "-", "--max-memory", "1000B", "--format", "json"]
    advice = json.loads(fcq("hint", "--deal", 617, *flags, stdin=LOSING_MOVES).stdout)
    assert (advice["lost_after"], advice["winnable_after"], advice["better"]) == (4, None, None)


def test_an_undecided_position_gets_no_move(fcq):
    assert fcq("hint", "--deal", 1, "--max-states", 1).stdout.splitlines()[-1].startswith("Undecided")


def test_a_won_game_needs_no_move(fcq):
    solution = fcq("solve", "--deals", 24, "--notation").stdout
    assert fcq("hint", "--deal", 24, "--played", "-", "--all", stdin=solution).stdout.endswith(
        "This game is won.\n"
    )


def test_an_illegal_move_is_refused(fcq):
    assert "move 2" in fcq("hint", "--deal", 24, "--played", "-", stdin="1a 2a", status=2).stderr


@pytest.mark.parametrize("grade", GRADES)
def test_picked_deals_are_those_that_solve_grades_so(fcq, grade):
    picked = list(csv.DictReader(fcq("pick", grade, "--count", 5).stdout.splitlines()))
    graded = fcq("solve", "--deals", f"1-{picked[-1]['deal']}", "--grade", "--format", "csv").stdout
    wanted = [row["deal"] for row in csv.DictReader(graded.splitlines()) if row["grade"] == grade]
    assert [row["deal"] for row in picked] == wanted
    assert len(picked) == 5


def test_a_winning_choice_decides_a_position_that_its_own_search_did_not(fcq):
    found = set()
    for number in range(1, 12):
        advice = json.loads(
            fcq("hint", "--deal", number, "--all", "--max-states", 45, "--format", "json").stdout
        )
        can_win = any(choice["mark"] == "winning" for choice in advice["choices"])
        assert (advice["verdict"] == "solved") == bool(advice["move"]) == can_win
        found.add(can_win)
    assert True in found


def test_a_lost_deal_is_never_picked(fcq):
    result = fcq("pick", "expert", "--deals", 11982, "--format", "jsonl", status=3)
    assert result.stdout == ""
    assert "Found no expert deal" in result.stderr


def test_pick_looks_through_every_deals_flag(fcq):
    rows = csv.DictReader(fcq("pick", "hard", "--deals", 21, "--deals", 4, "--count", 2).stdout.splitlines())
    assert [row["deal"] for row in rows] == ["21", "4"]


@pytest.mark.parametrize(
    ("words", "way"), [("hint 24", "write --deal 24\n"), ("verify 24 -", "`fcq deal 24`")]
)
def test_a_number_in_place_of_a_file_gets_advice_that_fits_the_command(fcq, words, way):
    assert way in fcq(*words.split(), status=2).stderr


def test_sentences_and_notation_may_be_mixed(fcq):
    mixed = "7a 7b\nMove 4D from column 7 to cell 3.\n7d\n"
    said = [
        fcq("hint", "--deal", 617, "--played", "-", stdin=moves).stdout for moves in (mixed, LOSING_MOVES)
    ]
    assert said[0] == said[1]


def test_an_empty_file_of_moves_is_a_game_not_yet_begun(fcq):
    command = ("hint", "--deal", 3, "--played", "-")
    assert fcq(*command, stdin="\n").stdout == fcq("hint", "--deal", 3).stdout
    assert json.loads(fcq(*command, "--format", "json", stdin="").stdout)["lost_after"] is None
    assert "no moves were found" in fcq(*command, stdin="the jack to a cell", status=2).stderr


def test_a_move_that_could_take_a_run_needs_its_count(fcq, tmp_path):
    board = tmp_path / "board.txt"
    board.write_text("Foundations: H-T C-K D-K S-Q\n: JH KH\n: KS QH\n")
    assert "23 may move 1 or 2 cards" in fcq("hint", board, "--played", "-", stdin="23", status=2).stderr
    counted = fcq("hint", board, "--played", "-", stdin="23v2")
    assert ": JH KH\n:\n: KS QH\n" in counted.stdout
    assert "Note: standard input" not in counted.stderr


def test_a_failed_search_gives_its_error(fcq, monkeypatch):
    monkeypatch.setattr(Solver, "solve", lambda *_: Outcome("failed", error="it crashed"))
    assert json.loads(fcq("hint", "--deal", 3, "--format", "json", status=3).stdout)["error"] == "it crashed"


def test_a_lost_game_that_a_card_taken_back_would_win_is_told_so(fcq):
    path = Path(__file__).parents[2] / "data/cases/card-back-from-foundation.txt"
    said = fcq("hint", path).stdout
    assert (
        "cannot be won" in said
        and "--take-back" in said
        and "Move 4S from the foundation to column 1" in said
    )
    move = {"card": "4S", "count": 1, "from": "foundation", "to": "column 1"}
    assert json.loads(fcq("hint", path, "--format", "json").stdout)["with_take_back"]["move"] == move
    assert json.loads(fcq("hint", path, "--take-back", "--format", "json").stdout)["move"] == move
    assert "take" not in fcq("hint", "--deal", 11982).stdout


@pytest.mark.parametrize(("variables", "has_colour"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_suit_signs_that_fcq_reads_back(variables, has_colour):
    ours, theirs = pty.openpty()
    environment = {"TERM": "xterm", "LC_ALL": "C.UTF-8"} | variables
    subprocess.run(
        [Path(sys.executable).with_name("fcq"), "hint", "--deal", "24"],
        stdout=theirs,
        env=environment,
        check=True,
    )
    shown = os.read(ours, 1 << 16).decode()
    os.close(ours)
    os.close(theirs)
    assert "4\u2663" in shown and ("\x1b[31m2\u2665" in shown) == has_colour
    assert parse_board(shown.partition("This game")[0]) == deal(24)
