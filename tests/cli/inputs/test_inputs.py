"""Board files, from the command line to the record."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
BOARDS = ROOT / "tests/data/boards"
PLAIN = BOARDS / "plain.txt"
EXAMPLES = json.loads((BOARDS / "expected.json").read_text())
CASES = json.loads((BOARDS / "look-alikes.json").read_text())
CAUSES = {
    "duplicate-card.txt": "QD appears twice (line 5, line 6); QH is missing",
    "missing-card.txt": "8H is missing",
    "bad-token.txt": "line 2: '2X' is not a card; 2D is missing",
    "bad-suit-typo-heart.txt": "line 4: '9G' is not a card; 9H is missing",
    "empty.txt": "empty",
    "five-cards-in-cells.txt": "--freecells-num 5",
    "ten-columns-no-flag.txt": "--stacks-num 10",
    "short-deck.txt": "28 cards, of ranks A to 7",
}
NOTES = {
    "screen-rows.txt": "as rows",
    "mid-screen-rows.txt": "as rows",
    "title-line.txt": "Tuesday puzzle",
    "mid-empty-column-omitted.txt": "7 of 8 columns",
    "mid-no-foundations-line.txt": "C-7 D-5 S-3",
}


def sources(result):
    return [json.loads(line)["source"] for line in result.stdout.splitlines()]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["file"])
def test_boards_as_people_type_them(fcq, example):
    name, flags = example["file"], [*example["flags"].split(), "--format", "jsonl"]
    if example["expect"] == "error":
        result = fcq("solve", BOARDS / name, *flags, status=2)
        (line,) = result.output.splitlines()
        assert name in line and CAUSES[name] in line
        return
    result = fcq("solve", BOARDS / name, *flags)
    flags = [flag for flag in flags if flag not in ("--layout", "rows")]
    record, twin = (
        json.loads(result.stdout),
        json.loads(fcq("solve", BOARDS / example["same_as"], *flags).stdout),
    )
    assert record["verdict"] == example["expect"]
    if name == "mid-empty-column-omitted.txt":  # the file does not say which places are empty
        assert sorted(record["board"].splitlines()[2:]) == sorted(twin["board"].splitlines()[2:])
    else:
        assert record["board"] == twin["board"]
    assert len(result.stderr.splitlines()) == (name in NOTES)
    assert NOTES.get(name, "") in result.stderr


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_boards_that_could_be_taken_for_others(fcq, case):
    arguments = "solve", BOARDS / case["file"], *case["flags"].split(), "--format", "jsonl"
    if "refusal" in case:
        assert case["refusal"] in fcq(*arguments, status=2).stderr
    else:
        result = fcq(*arguments)
        assert json.loads(result.stdout)["board"] == case["board"] and case["note"] in result.stderr


@pytest.mark.parametrize("form", ["--format jsonl", "--format json", "", "--positions"])
@pytest.mark.parametrize("command", ["hint -", f"verify - {PLAIN}"])
def test_a_command_for_one_board_refuses_a_file_of_two(fcq, command, form):
    two = fcq("solve", "--deals", "1-2", *form.split()).stdout
    assert "more than one board" in fcq(*command.split(maxsplit=2), stdin=two, status=2).stderr


@pytest.mark.parametrize("form", ["", "--positions"])
def test_a_text_report_is_a_file_of_boards(fcq, form):
    report = fcq("solve", "--deals", "1-2", *form.split()).stdout
    summary = json.loads(fcq("solve", "-", "--summary", "--format", "json", stdin=report).stdout)
    assert summary["solved"] == summary["total"] == 2


@pytest.mark.parametrize(
    "command",
    [
        *("solve -", "solve - --positions", "solve - --positions --notation", "solve - --format json"),
        *("fc-solve", "fc-solve -p -t", "fc-solve -sam", "fc-solve -sam -sn -p"),
    ],
)
def test_a_printed_solution_is_one_board(fcq, command):
    board = fcq("deal", 24).stdout
    printed = fcq(*command.split(), stdin=board).stdout
    assert json.loads(fcq("solve", "-", "--format", "jsonl", stdin=printed).stdout)["board"] == board


def test_all_bad_files_are_listed_and_nothing_is_solved(fcq):
    files = [BOARDS / "bad-token.txt", PLAIN, BOARDS / "empty.txt", "absent.txt"]
    result = fcq("solve", *files, status=2)
    assert (result.stdout, result.stderr.count("Error:")) == ("", 3)
    assert "--skip-invalid" in result.stderr

    result = fcq("solve", *files, "--skip-invalid", "--format", "jsonl")
    assert (sources(result), result.stderr.count("Skipped")) == ([str(PLAIN)], 3)


def test_a_folder_is_read_in_number_order_before_the_deals(fcq, tmp_path):
    for name in ("10.txt", "9.txt", ".hidden"):
        (tmp_path / name).write_bytes(PLAIN.read_bytes())
    (tmp_path / "more").mkdir()
    result = fcq("solve", "--deals", 1, tmp_path, "-", "--format", "jsonl", stdin=PLAIN.read_bytes())
    assert sources(result) == [f"{tmp_path}/9.txt", f"{tmp_path}/10.txt", "-", None]
    assert "more: not a file" in result.stderr


def test_the_samples_need_no_flags(fcq):
    summary = json.loads(fcq("solve", ROOT / "boards", "--summary", "--format", "json").stdout)
    assert (summary["total"], summary["solved"], summary["unsolvable"]) == (5, 4, 1)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "name a board file"),
        (["617"], "write --deals 617"),
        (["-", "-"], "only once"),
        (["/dev/zero"], "not plain text"),
        (["x" * 5000], "too long"),
        (["--deals", "5-1"], "backwards"),
        (["--deals", "1", "--game", "seahavn"], "did you mean 'seahaven'"),
        (["--deals", "1", "--sequence-move", "unlimted"], "did you mean 'unlimited'"),
        (["--deals", "1", "--freecells-num", "13"], "0 to 12 cells"),
        (["--deals", "1", "--max-seconds", "nan"], "--max-seconds must be"),
        (["--deals", "1", "--max-memory", "lots"], "not a size"),
        (["--deals", "1", "--max-memory", "512"], "needs a unit"),
    ],
)
def test_bad_input_gets_one_line(fcq, args, cause):
    (line,) = fcq("solve", *args, status=2).output.splitlines()
    assert cause in line
