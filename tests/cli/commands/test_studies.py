import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from fcq.solver import deal
from fcq.solver.model.outcome import Outcome
from fcq.workers.store.leases import Leases

GUIDE = Path(__file__).parents[3] / "docs/studies.md"
GRID = [f"grid/cells={cells},columns={columns}" for cells in (0, 4) for columns in (8, 9)]


@pytest.fixture
def grid(fcq, finish):
    flags = "--deals 1-20 --freecells-num 4,0 --stacks-num 8-9 --max-states 50 --name grid"
    assert fcq("submit", *flags.split()).stdout.split() == GRID
    finish()


def rows_of(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def test_the_worked_study_runs_as_it_is_written(shell, tmp_path):
    shell(re.search(r"```sh\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1])
    assert (tmp_path / "grid.html").read_text().count('class="rate') == 9
    assert (tmp_path / "lost.jsonl").read_text().count('"unsolvable"') > 10


def test_a_table_has_each_jobs_rules_and_totals(fcq, grid):
    rows = rows_of(fcq("table", "grid/*", "--format", "csv"))
    assert [(row["name"], row["cells"], row["max_states"]) for row in rows] == [
        (name, name[11], "50") for name in GRID
    ]
    for row, fields in zip(rows, json.loads(fcq("table", "--format", "json").stdout)["jobs"], strict=True):
        summary = json.loads(fcq("results", row["name"], "--summary", "--format", "json").stdout)
        for name in (
            "total",
            "solved",
            "unsolvable",
            "undecided",
            "win_rate",
            "win_rate_low",
            "win_rate_high",
        ):
            assert float(row[name]) == fields[name] == summary[name]
    assert re.search(r"columns=9 +9 +4 +20 ", fcq("table", "grid/*").stdout)


def test_a_page_has_a_heat_map_or_a_line_and_keeps_names_as_text(fcq, grid, finish):
    assert 'id="heat-map"' in fcq("table", "grid/*", "--format", "html").stdout
    fcq("submit", "--deals", 1, "--freecells-num", "3-4", "--name", "=<b>")
    finish()
    page = fcq("table", "=<b>/*", "--format", "html").stdout
    assert (page.count("<circle"), "=<b>" in page) == (2, False)
    assert rows_of(fcq("table", "=<b>/*", "--format", "csv"))[0]["name"] == "'=<b>/cells=3"


def test_a_study_is_queued_whole_or_not_at_all(fcq, grid, queue, tmp_path):
    assert (
        "already a job"
        in fcq(
            "submit",
            "--deals",
            1,
            "--freecells-num",
            "3-4",
            "--stacks-num",
            "7-8",
            "--name",
            "grid",
            status=2,
        ).stderr
    )
    assert "13" in fcq("submit", "--deals", 1, "--freecells-num", "11-13", status=2).stderr
    assert "rising range" in fcq("submit", "--deals", 1, "--freecells-num", "4-0", status=2).stderr
    (tmp_path / "b").write_text(str(deal(1)).replace(" 6S\n", "\n").replace("Freecells: -", "Freecells: 6S"))
    assert "do not fit in 0 cells" in fcq("submit", tmp_path / "b", "--freecells-num", "0-2", status=2).stderr
    assert queue.names() == GRID
    assert fcq("submit", tmp_path / "b", "--freecells-num", "1-2").stdout.split() == [
        "study-1/cells=1",
        "study-1/cells=2",
    ]


def test_results_of_several_jobs_make_one_report(fcq, grid):
    assert [row["job"] for row in rows_of(fcq("results", "grid/*", "--format", "csv"))[::20]] == GRID
    assert [row["job"] for row in rows_of(fcq("results", *GRID, "--summary", "--format", "csv"))] == GRID
    reports = json.loads(fcq("results", "grid/*=9", "--format", "json").stdout)["jobs"]
    assert [report["summary"]["job"] for report in reports] == GRID[1::2]
    assert "fcq table" in fcq("results", "grid/*", "--format", "html", status=2).stderr


def test_an_exact_name_is_never_a_pattern(fcq, queue):
    for name in ("a1", "a*", "a[1]"):
        fcq("submit", "--deals", 1, "--name", name)
    assert json.loads(fcq("status", "a[1]", "--format", "json").stdout)["name"] == "a[1]"
    fcq("delete", "a*")
    assert queue.names() == ["a1", "a[1]"]
    assert "no job named 'b*'" in fcq("pause", "a1", "b*", status=2).stderr


def test_deleting_by_pattern_asks_first(fcq, grid, queue):
    for answer in ("", "n\n"):
        assert GRID[3] in fcq("delete", "grid/*", stdin=answer, status=1).stderr
    fcq("delete", "grid/cells=0*", stdin="y\n")
    assert queue.names() == GRID[2:]
    fcq("delete", "*", "--yes")
    assert queue.names() == []


def test_a_job_that_refuses_does_not_hold_up_the_others(fcq, queue):
    fcq("submit", "--deals", 1, "--freecells-num", "2-4", "--name", "s")
    fcq("cancel", "s/cells=[34]")
    said = fcq("retry", "s/*", status=2).stderr
    assert "s/cells=2 is still running" in said and said.count("nothing to retry") == 2


def test_a_summary_names_its_job_and_each_pass_even_after_an_export(fcq, grid, finish, tmp_path):
    fcq("retry", "grid/*", "--max-states", 5000)
    finish()
    fcq("export", GRID[2], tmp_path / "job.fcq")
    fcq("import", tmp_path / "job.fcq", "--name", "copy")
    summary = json.loads(fcq("results", "copy", "--summary", "--format", "json").stdout)
    assert (summary["job"], summary["deals"], summary["rules"]["cells"]) == ("copy", "1-20", 4)
    assert [limits["max_states"] for limits in summary["passes"]] == [50, 5000]
    text = " ".join(fcq("results", "copy", "--summary").stdout.split())
    assert "--max-states 50 --max-memory 1GiB; then --max-states 5000" in text
    assert f"Version: fcq {summary['version']}" in text


@pytest.mark.parametrize("format", [1, 2])
def test_grades_are_counted_and_can_be_listed(fcq, queue, client, finish, format, tmp_path):
    fcq("submit", "--deals", "1-30", "--grade", "--keep", "verdicts", "--name", "g")
    finish()
    if format == 1:
        client.hset(key := f"fcq:job:{queue.job().id}", "format", 1)
        client.hdel(f"{key}:counts", *(f"grade:{grade}" for grade in ("easy", "medium", "hard", "expert")))
    grades = json.loads(fcq("results", "--summary", "--format", "json").stdout)["grades"]
    assert (
        grades
        == json.loads(fcq("solve", "--deals", "1-30", "--grade", "--summary", "--format", "json").stdout)[
            "grades"
        ]
    )
    assert [row["grade"] for row in rows_of(fcq("results", "--only", "easy", "--format", "csv"))] == [
        "easy"
    ] * grades["easy"]
    assert sum(grades.values()) == 30
    fcq("export", "g", tmp_path / "g.fcq")
    fcq("import", tmp_path / "g.fcq", "--name", "copy")
    assert json.loads(fcq("results", "copy", "--summary", "--format", "json").stdout)["grades"] == grades
    assert (
        "needs boards that are solved with --grade"
        in fcq("solve", "--deals", 1, "--only", "easy", status=2).stderr
    )


def test_compare_matches_deals_by_number_and_files_by_their_cards(fcq, finish, tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(str(deal(11982)))
    fcq("submit", tmp_path / "a", "--deals", "11900-12000,5,11982", "--name", "four")
    fcq("submit", tmp_path / "b", "--deals", "7,11980-12100,5", "--freecells-num", 5, "--name", "five")
    finish()
    result = fcq("compare", "four", "five", "--format", "csv")
    assert [list(row.values()) for row in rows_of(result)] == [
        [str(tmp_path / "a"), "", "unsolvable", "solved", "false"],
        ["", "11982", "unsolvable", "solved", "false"],
    ]
    assert "differ on 2 of the 23 boards" in result.stderr


def test_compare_tells_a_contradiction_from_an_undecided_board(fcq, client, finish):
    fcq("submit", "--deals", "1-3", "--name", "false")
    leases = Leases(client, "liar")
    chunk = leases.claim()
    leases.commit(
        chunk, chunk.solved([Outcome("unsolvable"), Outcome("undecided", "states"), Outcome("solved")])
    )
    fcq("submit", "--deals", "1-3", "--name", "true")
    finish()
    lines = fcq("compare", "true", "false", status=1).stdout.splitlines()
    assert [line.split() for line in lines[1:3]] == [
        ["solved", "unsolvable", "deal", "1", "CONTRADICTION"],
        ["solved", "undecided", "deal", "2"],
    ]


@pytest.mark.parametrize(
    ("line", "expected"), [("results grid/cells=4", GRID[2:]), ("solve --game seah", ["seahaven_towers"])]
)
def test_the_shell_completes_jobs_and_games(grid, line, expected):
    words = {
        "COMP_WORDS": f"fcq {line}",
        "COMP_CWORD": str(len(line.split())),
        "_FCQ_COMPLETE": "bash_complete",
    }
    program = [sys.executable, "-P", "-c", "from fcq.cli.main import main; main(prog_name='fcq')"]
    offered = subprocess.check_output(program, env=os.environ | words, text=True).split()
    assert offered == [f"plain,{word}" for word in expected]


def test_status_gives_each_jobs_size(fcq, shared, finish):
    for last in (10, 2000):
        fcq("submit", "--deals", f"1-{last}")
    finish()
    small, large = (job["size"] for job in json.loads(fcq("status", "--format", "json").stdout)["jobs"])
    assert 0 < 20 * small < large < 2000 * 300
