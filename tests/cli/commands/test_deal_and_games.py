import json
import subprocess
import sys

import pytest

from fcq.solver.model.games import ALIASES, GAMES


def test_deal_prints_the_standard_form(fcq):
    top = "Foundations: H-0 C-0 D-0 S-0\nFreecells: - - - -\n: 4C 2C 9C 8C QS 4S 2H\n"
    assert fcq("deal", 24).stdout.startswith(top)
    assert ": KD JH 5H 7D 9H KC 9D\n" in fcq("deal", 198246790, "--numbering", "pysol").stdout


def test_every_rule_flag_reaches_the_record(fcq):
    flags = "--game seahaven --decks-num 2 --stacks-num 12 --freecells-num 6 --sequences-are-built-by rank"
    flags = [*flags.split(), "--sequence-move", "unlimited", "--empty-stacks-filled-by", "none"]
    flags += ["--take-back", "--base-rank", "Q", "--laps", "--reserve"]
    board = fcq("deal", 1, *flags).stdout
    record = json.loads(fcq("solve", "-", "--max-states", 9, "--format", "jsonl", stdin=board).stdout)
    assert (record["game"], record["board"]) == ("seahaven_towers", board.partition("#")[0])
    assert list(record["rules"].values()) == [
        2,
        12,
        6,
        "rank",
        "unlimited",
        "none",
        True,
        12,
        True,
        True,
        False,
        0,
    ]


def test_a_range_goes_to_a_folder_and_overwrites_nothing(fcq, tmp_path):
    folder = tmp_path / "new/deals"
    assert "--folder" in fcq("deal", "1-3", status=2).stderr
    fcq("deal", "1-2, 617", "--folder", folder)
    assert sorted(path.name for path in folder.iterdir()) == ["1.txt", "2.txt", "617.txt"]
    assert (folder / "617.txt").read_text() == fcq("deal", 617).stdout

    (folder / "2.txt").write_text("mine")
    assert "2.txt holds something else" in fcq("deal", "1-2", "--folder", folder, status=2).stderr
    assert (folder / "2.txt").read_text() == "mine"
    assert "at most" in fcq("deal", "1-8000000000", "--folder", folder, status=2).stderr


def test_games_lists_every_name_with_its_rules(fcq):
    entries = {entry.split()[0]: " ".join(entry.split()) for entry in fcq("games").stdout.split("\n\n")}
    assert list(entries) == list(GAMES)
    assert all(f"(or {alias})" in entries[game] for alias, game in ALIASES.items())
    assert "8 columns, 8 cells. Build down in suit." in entries["eight_off"]
    assert "Only a king may fill an empty column. The deal fills 4 cells." in entries["eight_off"]


@pytest.mark.parametrize(
    ("flag", "typed", "meant"),
    [
        ("--game", "Bakers Game", "bakers_game"),
        ("--game", "simon", "simple_simon"),
        ("--sequences-are-built-by", "alternate_colour", "alternate_color"),
        ("--sequence-move", "unlimted", "unlimited"),
        ("--empty-stacks-filled-by", "king", "kings"),
    ],
)
def test_a_misspelt_name_gets_the_nearest(fcq, flag, typed, meant):
    assert f"did you mean {meant!r}?" in fcq("deal", 1, flag, typed, status=2).stderr


def test_a_failed_write_leaves_no_file_to_refuse(fcq, tmp_path):
    limited = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    program = [sys.executable, "-BP", "-c", f"{limited}; from fcq.cli.main import main; main()"]
    failed = subprocess.run([*program, "deal", "1-2", "--folder", tmp_path], capture_output=True, text=True)
    assert f"{tmp_path}/1.txt: " in failed.stderr
    assert not list(tmp_path.iterdir())

    (tmp_path / "2.txt").write_text(fcq("deal", 2).stdout[:100])
    fcq("deal", "1-2", "--folder", tmp_path)
    assert (tmp_path / "2.txt").read_text() == fcq("deal", 2).stdout


@pytest.mark.parametrize(
    ("spec", "meant"), [("11,982", "11982"), ("1-32,500", "1-32500"), ("1-100,617", None), ("1,2,617", None)]
)
def test_commas_that_may_mark_thousands_are_refused(fcq, tmp_path, spec, meant):
    for command in (
        ["solve", "--deals"],
        ["pick", "easy", "--count", 1, "--deals"],
        ["deal", "--folder", tmp_path],
    ):
        said = fcq(*command, spec, status=2 * bool(meant)).stderr
        assert f"write {meant}," in said if meant else "Note" not in said
