"""The games with special rules or a base rank, from the command line; files of rules; and `find-deal`."""

import csv
import json

import pytest

from fcq.solver import Limits, Rules, deal, parse_board, solve_deals
from fcq.solver.model.games import FC_SOLVES_GAMES, GAMES
from fcq.solver.text.standard import marked

LATER = [*(game for game in GAMES if game not in FC_SOLVES_GAMES), "cruel"]


def records(fcq, *flags, **options):
    return list(map(json.loads, fcq(*flags, "--format", "jsonl", **options).stdout.splitlines()))


def first_win(game):
    found = solve_deals("1-999", Rules.of(game), Limits(max_states=20_000))
    return next(record.deal for record in found if record.verdict == "solved")


@pytest.mark.parametrize("game", LATER)
def test_each_printed_form_of_a_win_verifies(fcq, tmp_path, game):
    (tmp_path / "board").write_text(fcq("deal", first_win(game), "--game", game).stdout)
    for form in ("--moves", "--notation", "--positions", "--format=json", "--auto-play", "--short"):
        fcq("verify", tmp_path / "board", "-", stdin=fcq("solve", tmp_path / "board", form).stdout)
    printed = fcq("solve", tmp_path / "board", "--positions").stdout
    assert len(records(fcq, "solve", "-", stdin=printed)) == 1


@pytest.mark.parametrize("game", LATER)
def test_a_job_keeps_its_records_through_an_export_and_they_certify(fcq, finish, tmp_path, game):
    fcq("deal", "7-9", "--game", game, "--folder", tmp_path / "boards")
    flags = tmp_path / "boards", "--deals", "1-6", "--game", game, "--max-states", 20_000
    fcq("submit", *flags, "--name", "job")
    finish()
    fcq("export", "job", tmp_path / "job.fcq")
    fcq("import", tmp_path / "job.fcq", "--name", "copy")
    stored, direct = records(fcq, "results", "copy"), records(fcq, "solve", *flags)
    assert [each | {"seconds": 0} for each in stored] == [each | {"seconds": 0} for each in direct]
    assert " 0 refuted" in fcq("certify", "-", stdin="\n".join(map(json.dumps, stored))).stdout


@pytest.mark.parametrize("game", ["penguin", "double_freecell", "raglan"])
def test_many_marked_boards_are_parted(fcq, game):
    boards = [deal(number, Rules.of(game)) for number in range(1, 200)]
    found = records(fcq, "solve", "-", "--max-states", 1, stdin="".join(map(marked, boards)))
    assert [record["board"] for record in found] == list(map(str, boards))


def test_a_base_rank_is_told_by_the_cards_that_are_absent(fcq):
    board = deal(24, Rules.of("penguin"))
    columns = "\n".join(str(board).splitlines()[2:])
    assert parse_board(columns, board.rules) == board and "H-0 C-4 D-4 S-4" in str(board)
    said = fcq("solve", "-", "--base-rank", "dealt", stdin=str(deal(24)), status=2).stderr
    assert "give --base-rank" in said


def test_one_foundation_may_stand_for_both_laps():
    rest = "".join(f": {' '.join(rank + suit for rank in 'KQJT98765432A')}\n" for suit in "CDS")
    board = parse_board(
        "Foundations: H-J C-K D-K S-K\n: KH QH\n" + rest + ":\n" * 6, Rules.of("double_freecell")
    )
    assert board.foundations == (13, 13, 13, 13, 11, 0, 0, 0)


def test_a_record_that_lacks_redeals_had_none_and_a_file_of_rules_has_the_games_own(fcq, tmp_path):
    (old,) = records(fcq, "solve", "--game", "cruel", "--redeals", 0, "--deals", first_win("cruel"))
    old["rules"] = dict(list(old["rules"].items())[:7])
    (again,) = records(fcq, "solve", "-", stdin=json.dumps(old))
    assert (again["verdict"], again["rules"]["redeals"], again["note"]) == (
        "unsolvable",
        0,
        "without redeals",
    )
    fcq("certify", "-", stdin=json.dumps(old))
    row = {"deal": old["deal"], "game": "cruel", **old["rules"]}
    table = "\n".join(",".join(map(str, part)) for part in (row, row.values()))
    assert records(fcq, "solve", "--deals", "@-", stdin=table)[0]["verdict"] == "unsolvable"
    rules = json.dumps({"game": "cruel", "rules": old["rules"]})
    assert (
        records(fcq, "solve", "--rules", "-", "--deals", old["deal"], stdin=rules)[0]["verdict"] == "solved"
    )


def test_the_new_rules_are_the_last_columns(fcq, finish):
    for _ in range(2):
        fcq("submit", "--deals", 1)
    finish()
    for command in (["results", "job-*"], ["results", "--summary"], ["table"]):
        header = next(csv.reader(fcq(*command, "--format", "csv").stdout.splitlines()))
        assert header[-5:] == ["base_rank", "laps", "reserve", "up_or_down", "redeals"]


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("--game cruel --optimal", "--optimal does not combine with --redeals"),
        ("--game raglan --fewest-cells", "--reserve"),
        ("--redeals 1", "12 columns"),
        ("--game cruel --redeals many", "--redeals is 0 to 99 or unlimited"),
        ("--laps", "two decks"),
        ("--game fortress --sequence-move unlimited", "--up-or-down"),
        ("--game simple_simon --reserve", "--reserve is not for simple_simon"),
        ("--game penguin --take-back", "--take-back"),
        ("--base-rank 14", "--base-rank is 1 to 13 or dealt"),
    ],
)
def test_a_mix_that_cannot_be_played_is_refused_by_name(fcq, flags, named):
    assert named in fcq("solve", "--deals", 1, *flags.split(), status=2).stderr


def piles(**keys):
    return {"tableau piles": {key.replace("_", " "): value for key, value in keys.items()}}


RED_BLACK = {"build_policy": "red-black"}


@pytest.mark.parametrize(
    ("file", "rules"),
    [
        ({"game": "seahaven", "rules": {"cells": 3}}, Rules.of("seahaven", cells=3)),
        ({"rules": {"base_rank": "Q"}}, Rules(base_rank=12)),
        (piles(**RED_BLACK) | {"cells": {"count": 4}}, Rules()),
        (piles(count=8) | {"stock": {"size": 0, "deal count": 3}}, Rules.of("streets_and_alleys")),
        (
            piles(count=10, diagonal_deal=True, **RED_BLACK) | {"foundations": {"removable": True}},
            Rules.of("somerset", take_back=True),
        ),
        (piles(count=9, diagonal_deal=True, **RED_BLACK) | {"reserve": {"size": 7}}, Rules.of("king_albert")),
        (
            piles(count=9, diagonal_deal=True, **RED_BLACK)
            | {"reserve": {"size": 6}, "foundations": {"initial cards": "all"}},
            Rules.of("raglan"),
        ),
        (
            piles(build_policy="same-suit", spaces_policy="kings") | {"cells": {"count": 8, "pre-filled": 4}},
            Rules.of("eight_off"),
        ),
        (
            piles(count=10, diagonal_deal=True, move_built_group="yes", move_built_group_policy="same-suit")
            | {"foundations": {"only complete pile moves": True}},
            Rules.of("simple_simon"),
        ),
        (
            {"foundations": {"initial cards": "one", "base card": "random"}},
            Rules.of("streets_and_alleys", base_rank="dealt"),
        ),
    ],
)
def test_a_file_of_rules(fcq, file, rules):
    assert fcq("deal", 24, "--rules", "-", stdin=json.dumps(file)).stdout == marked(deal(24, rules))


def test_a_flag_overrides_a_file_of_rules(fcq):
    printed = fcq("deal", 1, "--rules", "-", "--freecells-num", 1, stdin='{"game": "fan"}').stdout
    assert printed == marked(deal(1, Rules.of("fan", cells=1)))


@pytest.mark.parametrize(
    ("file", "named"),
    [
        ({"game": "freecell", "cells": 2}, "'cells'"),
        ({"rules": {"wrap": True}}, "'wrap'"),
        (piles(build_policy="no-build"), "build policy"),
        (piles(spaces_policy="auto-waste-then-stock"), "spaces policy"),
        (piles(move_built_group="whole-pile"), "move built group"),
        (piles(move_built_group="yes", move_built_group_policy="same-suit"), "move built group policy"),
        (piles(face_up_cards="top"), "face up cards"),
        (piles(wraps=True), "wraps"),
        (piles(count=21), '"count"'),
        (piles(spaces_policy="kings") | {"foundations": {"base card": "5"}}, '"base card"'),
        ({"foundations": {"present": False}}, '"present"'),
        ({"reserve": {"size": 16}}, '"reserve"'),
        ({"reserve": {"size": 4, "stacked": True}}, '"stacked"'),
        ({"cells": {"count": 6, "pre-filled": 5}}, '"pre-filled"'),
        ({"hole": {"present": True}}, '"hole"'),
        ({"stock": {"size": 24}}, '"stock"'),
        ({"max rank": 7}, "max rank"),
        ({"colour": "red"}, "colour"),
        ([], "names no rule"),
    ],
)
def test_a_key_that_cannot_be_honoured_is_refused_by_name(fcq, file, named):
    assert named in fcq("deal", 1, "--rules", "-", stdin=json.dumps(file), status=2).stderr


@pytest.mark.parametrize("number", [1, 11982, 2**31 - 1, 2**31, 3_000_000_000, 2**32, 2**33 - 1])
def test_a_deals_number_is_found(fcq, number):
    assert fcq("find-deal", "-", stdin=str(deal(number))).stdout == f"{number}\n"


def test_a_number_is_found_in_other_games_or_it_says_why_not(fcq):
    for game in ("eight_off", "king_albert", "simple_simon"):
        assert fcq("find-deal", "-", stdin=marked(deal(617, Rules.of(game)))).stdout == "617\n"
    fcq("find-deal", "-", stdin=str(deal(5, numbering="random")), status=1)
    board = deal(24)
    for move in list(board.legal_moves())[::9]:
        fcq("find-deal", "-", stdin=str(board.play(move)), status=1)
    assert (
        "order of its pack"
        in fcq("find-deal", "-", stdin=marked(deal(1, Rules.of("cruel"))), status=2).stderr
    )
