"""A job in which cards may come back."""

import csv
import json
from pathlib import Path

BOARD = Path(__file__).parents[1] / "data/cases/card-back-from-foundation.txt"


def test_its_moves_and_its_rule_are_stored_exported_and_checked(fcq, queue, worker, tmp_path):
    fcq("submit", BOARD, "--deals", 11982, "--take-back", "--name", "back", "--wait")
    fcq("export", "back", tmp_path / "back.fcq")
    fcq("import", tmp_path / "back.fcq", "--name", "copy")
    won, lost = map(
        json.loads, fcq("results", "copy", "--auto-play", "--format", "jsonl").stdout.splitlines()
    )
    assert won["rules"]["take_back"] and any(move["from"] == "foundation" for move in won["moves"])
    assert any(move.get("auto") for move in won["moves"]) and lost["verdict"] == "unsolvable"
    assert "1 certified lost, 0 refuted, 1 replayed" in fcq("certify", "--job", "copy").stdout
    rows = list(csv.reader(fcq("results", "copy", "--format", "csv").stdout.splitlines()))
    assert [row[rows[0].index("take_back")] for row in rows] == ["take_back", "true", "true"]

    fcq("submit", BOARD, "--name", "plain", "--wait")
    assert "solved" in fcq("compare", "plain", "back").stdout  # a difference, but no contradiction
