import csv
import json
import re
from itertools import accumulate

import pytest

from fcq.cli.reports.output import Output
from fcq.cli.reports.phrasing import findings
from fcq.cli.reports.printing import print_report
from fcq.cli.reports.text import statistics, totals
from fcq.solver import Board, deal, parse_board, solve
from fcq.solver.model.outcome import FewestCells, Grade, Optimality, Outcome
from fcq.solver.model.settings import Settings
from fcq.solver.results.record import Record
from fcq.solver.results.summary import Summary

MIXED = ("solve", "--deals", "11981-11983,1")


def test_one_board_gets_numbered_moves_and_can_be_pasted_back(fcq):
    text = fcq("solve", "--deals", 24).stdout
    record = json.loads(fcq("solve", "-", "--format", "jsonl", stdin=text).stdout)
    assert record["board"] == str(deal(24))
    assert text.startswith(f"deal 24 (freecell): solved in {len(record['moves'])} moves")
    lines = [line for line in text.splitlines() if ". Move " in line]
    for number, (line, move) in enumerate(zip(lines, record["moves"], strict=True), 1):
        assert line.strip().startswith(f"{number}. Move {move['card']}")
        assert f"from {move['from']} to" in line and move["to"] in line


def test_many_boards_get_a_table_unless_moves_are_asked_for(fcq):
    lines = fcq(*MIXED).stdout.splitlines()
    assert [line.split()[0] for line in lines[1:5]] == ["solved", "unsolvable", "solved", "solved"]
    assert "4 boards: 3 solved, 1 unsolvable, 0 undecided" in lines
    assert fcq(*MIXED, "--moves").stdout.count("   1. Move") == 3


def test_the_formats_agree(fcq):
    lines = [json.loads(line) for line in fcq(*MIXED, "--format", "jsonl").stdout.splitlines()]
    whole = json.loads(fcq(*MIXED, "--format", "json").stdout)
    rows = list(csv.DictReader(fcq(*MIXED, "--format", "csv").stdout.splitlines()))
    assert [record["deal"] for record in lines] == [11981, 11982, 11983, 1]
    assert [record["moves"] for record in whole["results"]] == [record["moves"] for record in lines]
    assert [int(row["length"] or 0) for row in rows] == [len(record["moves"] or []) for record in lines]
    assert whole["summary"]["states"] == sum(int(row["states"]) for row in rows)


def test_only_filters_the_list_and_not_the_totals(fcq):
    whole = json.loads(fcq(*MIXED, "--format", "json", "--only", "unsolvable").stdout)
    assert ([record["deal"] for record in whole["results"]], whole["summary"]["total"]) == ([11982], 4)
    assert json.loads(fcq(*MIXED, "--format", "json", "--only", "failed").stdout)["results"] == []


def test_summary_prints_the_totals_alone(fcq):
    assert fcq(*MIXED, "--summary").stdout.startswith("4 boards: 3 solved")
    assert json.loads(fcq(*MIXED, "--summary", "--format", "jsonl").stdout)["solved"] == 3
    (row,) = csv.DictReader(fcq(*MIXED, "--summary", "--format", "csv").stdout.splitlines())
    assert row["solved"] == "3"


def test_the_summary_names_the_hardest_of_files_and_deals(fcq):
    boards = ("solve", "-", "--deals", "1-2500", "--max-states", 3000, "--format")
    rows = csv.DictReader(fcq(*boards, "csv", stdin=str(deal(11982))).stdout.splitlines())
    hardest = sorted(rows, key=lambda row: -int(row["states"]))[:10]
    summary = json.loads(fcq(*boards, "json", "--summary", stdin=str(deal(11982))).stdout)
    assert [str(board["deal"] or board["source"]) for board in summary["hardest"]] == [
        row["deal"] or row["source"] for row in hardest
    ]
    text = fcq(*boards, "text", "--summary", stdin=str(deal(11982))).stdout
    assert f"whether the {summary['undecided']} without a verdict can be won or not" in text
    assert "Win rate: at least " in text
    assert len(text.partition("The hardest")[2].splitlines()) == 12


@pytest.mark.parametrize(
    ("solved", "lost", "words"),
    [
        (81, 182, "30.8% (95% interval 25.5% to 36.7%)"),
        (31_999, 1, "99.9969% (95% interval 99.9822% to 99.9995%)"),
        (20, 0, "100.0% (95% interval 83.8% to 100.0%)"),
    ],
)
def test_a_win_rate_has_the_digits_that_it_needs(solved, lost, words):
    assert f"Win rate: {words}\n" in statistics(Summary.from_counters({"solved": solved, "unsolvable": lost}))


def test_each_printed_position_is_the_one_after_its_move(fcq):
    start, *steps = re.split(r"\n(?=[0-9]+\. Move)", fcq("solve", "--deals", 24, "--positions").stdout)
    positions = accumulate(solve(deal(24)).moves, Board.play, initial=deal(24))
    assert list(map(parse_board, [start, *steps])) == list(positions)


@pytest.mark.parametrize("flags", ["--format csv", "--summary", "--no-moves"])
def test_notation_needs_a_text_report_with_moves(fcq, flags):
    assert "--notation prints" in fcq("solve", "--deals", 1, "--notation", *flags.split(), status=2).stderr


@pytest.mark.parametrize(
    ("verdict", "found", "words"),
    [
        ("solved", {"optimality": Optimality(True, 80)}, ["proved shortest"]),
        (
            "solved",
            {"optimality": Optimality(False, 80)},
            ["not proved shortest", "any win takes at least 80 moves"],
        ),
        ("unsolvable", {"optimality": Optimality(False, None)}, []),
        ("solved", {"fewest_cells": FewestCells(0, 0)}, ["needs no cells"]),
        ("solved", {"fewest_cells": FewestCells(1, 1)}, ["needs 1 cell"]),
        ("solved", {"fewest_cells": FewestCells(None, 2)}, ["fewest cells not proved, at least 2"]),
        ("unsolvable", {"fewest_cells": FewestCells(None, 13)}, ["lost even with 12 cells"]),
        ("solved", {"grade": Grade("easy", 0.25)}, ["graded easy", "simple play wins 25% of tries"]),
        ("unsolvable", {"grade": Grade(None, None)}, []),
    ],
)
def test_findings_are_put_in_words(verdict, found, words):
    assert findings(Record(Settings(), Outcome(verdict, **found))) == words


@pytest.mark.parametrize(("form", "boards"), [("text", 1), ("text", 9), ("csv", 2), ("html", 1)])
def test_people_are_shown_the_findings(capsys, form, boards):
    report([Outcome("solved", grade=Grade("easy", None))] * boards, boards, form)
    assert capsys.readouterr().out.lower().count("graded easy") == boards


def test_an_undecided_board_names_the_limit(fcq):
    assert "undecided, stopped by --max-states" in fcq("solve", "--deals", 11982, "--max-states", 50).stdout


def test_a_file_name_stays_text(fcq, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = '=1+1,"a"\n\x1b[2J\udcff.txt'
    (tmp_path / name).write_text(str(deal(1)))
    for flags in (
        [],
        ["--no-moves"],
        ["--game", "der_katz", "--skip-invalid", "--deals", 24, "--max-states", 9],
    ):
        assert r"\n\x1b[2J\udcff.txt" in fcq("solve", name, *flags).output
    (row,) = csv.DictReader(fcq("solve", name, "--format", "csv").stdout.splitlines())
    assert row["source"] == r"""'=1+1,"a"\n\x1b[2J\udcff.txt"""
    assert json.loads(fcq("solve", name, "--format", "jsonl").stdout)["source"] == name


def report(outcomes, total, form):
    summary = Summary(total)
    summary.add(outcomes)
    records = (Record(Settings(), outcome, deal=number) for number, outcome in enumerate(outcomes, 1))
    return print_report(records, summary, Output(form), Settings(grade=True))


@pytest.mark.parametrize("form", ["text", "jsonl", "json", "csv", "html"])
def test_pending_and_failed_boards_are_told_and_exit_3(capsys, form):
    assert report([Outcome("solved")], 3, form) == 3
    assert ("2 pending" if form == "text" else "2 of 3 boards pending") in "".join(capsys.readouterr())
    assert report([Outcome("failed", error="it crashed")], 1, form) == 3
    assert "it crashed" in capsys.readouterr().out


def test_findings_are_csv_columns_even_after_a_failed_board(capsys):
    report([Outcome("failed", error="x"), Outcome("solved", grade=Grade(3, None))], 2, "csv")
    assert [row["grade"] for row in csv.DictReader(capsys.readouterr().out.splitlines())] == ["", "3"]


def test_a_win_with_the_fewest_cells_is_reported_under_its_own_rules(fcq):
    flags = ("solve", "--deals", 11982, "--fewest-cells")
    heading, finding = fcq(*flags).stdout.splitlines()[:2]
    assert heading.startswith("deal 11982 (freecell, 5 cells): solved") and finding == "Needs 5 cells."
    header, row = csv.reader(fcq(*flags, "--format", "csv").stdout.splitlines())
    assert header.count("cells") == 1
    assert (row[header.index("cells")], row[header.index("notes")]) == ("5", "needs 5 cells")


@pytest.mark.parametrize("flags", ["--grade", "--optimal", "--fewest-cells --optimal --grade"])
def test_the_csv_header_goes_by_the_options_and_not_by_the_rows(fcq, flags):
    command = ("solve", "--deals", 3, "--max-states", 500, *flags.split(), "--format")
    (header,) = fcq(*command, "csv", "--only", "failed").stdout.splitlines()
    assert header == fcq(*command, "csv").stdout.splitlines()[0]
    record = json.loads(fcq(*command, "jsonl").stdout)
    assert record.keys() - header.split(",") == {"rules", "board", "moves"}


def test_a_win_rate_with_the_fewest_cells_is_not_put_under_the_games_own(fcq):
    flags = ("solve", "--deals", "1-3", "--freecells-num", 1, "--fewest-cells", "--summary", "--format")
    text, page = (fcq(*flags, form).stdout for form in ("text", "html"))
    assert text.startswith("3 boards, with up to 12 cells: 3 solved")
    assert "Win rate with up to 12 cells: 100.0%" in text
    assert "<h2>Win rate with up to 12 cells</h2>" in page and "8 columns, up to 12 cells." in page


@pytest.mark.parametrize(
    "flags",
    [
        "--deals 1-3000 --max-states 200 --summary",
        "--deals 1-12 --grade --optimal --fewest-cells --max-states 5000",
        "--deals 2,11982 --grade --optimal --fewest-cells --max-states 5000 --game relaxed_freecell",
        "--deals 99999999999999999990-99999999999999999999 --numbering pysolfc --grade",
    ],
)
def test_text_fits_in_80_columns(fcq, flags):
    assert max(map(len, fcq("solve", *flags.split()).stdout.splitlines())) <= 80


def test_a_graded_deal_takes_one_row(fcq):
    rows = fcq("solve", "--deals", "999980-1000000", "--grade").stdout.split("\n\n")[0].splitlines()[1:]
    assert len(rows) == 21
    assert rows and all(re.search(r"\(graded \w+, [0-9]+% won\)$", row) for row in rows)


def test_a_large_summary_is_broken_between_phrases():
    counters = {
        "solved": 10**14,
        "unsolvable": 10**9,
        "undecided": 10**6,
        "time:15000000": 1,
        "length:1000": 1,
    }
    summary = Summary.from_counters(counters, 10**15)
    for line in (totals(summary) + statistics(summary)).splitlines():
        assert len(line) <= 80 and not re.search(r"(within|to|interval)$|^ *(m?s|solved|pending)\b", line)


@pytest.mark.parametrize("flags", ["--max-states 50", "--grade --optimal --max-states 30000"])
def test_a_folded_report_can_be_pasted_back(fcq, flags):
    text = fcq("solve", "--deals", 1941, *flags.split()).stdout
    assert "\n  " in text.partition("\n\n")[0]
    assert parse_board(text) == deal(1941)


def test_a_stored_grade_stays_text(capsys):
    report([Outcome("solved", grade=Grade("=1+1\x1b[2J", 10**400))], 1, "csv")
    (row,) = csv.DictReader(capsys.readouterr().out.splitlines())
    assert row["grade"] == r"'=1+1\x1b[2J"
