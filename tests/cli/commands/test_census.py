"""The manual's census, on one queue and as shards. A shell loop stands in for Slurm."""

import csv
import json
import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
ON_ONE_QUEUE, IN_SHARDS = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/census.md").read_text(), re.DOTALL)
SBATCH = f"""
ln -sfn '{ROOT}/deploy' deploy
sbatch() {{
    last=${{2#--array=1-}}; shift 2
    for task in $(seq "$last"); do SLURM_ARRAY_TASK_ID=$task "$@" || return; done
}}
"""
COUNTS = {"solved": "9936", "unsolvable": "64", "certified": "64", "undecided": "0", "pending": "0"}


def counts_in(folder):
    (row,) = csv.DictReader((folder / "table.csv").read_text().splitlines())
    return {name: row[name] for name in COUNTS}


def test_a_census_on_one_queue(shell, tmp_path):
    shell(ON_ONE_QUEUE)
    assert counts_in(tmp_path) == COUNTS
    assert json.loads((tmp_path / "summary.json").read_text())["version"]
    shell(f"head -3 lost.jsonl > some.jsonl; '{sys.executable}' -I checker.py some.jsonl")


@pytest.mark.timeout(400)  # it starts some fifty processes, one after another
def test_a_census_in_shards(shell, tmp_path):
    shell(SBATCH + IN_SHARDS)
    assert counts_in(tmp_path) == COUNTS


@pytest.mark.parametrize("path", ["$PATH", "$PWD:$PWD/tools"], ids=["redis", "no redis"])
def test_a_task_that_runs_out_of_time_goes_on_from_its_file(shell, fcq, tmp_path, path):
    shell("mkdir tools; for each in basename cat mkdir mktemp rm; do ln -s $(command -v $each) tools; done")
    task = f"PATH={path} SLURM_ARRAY_TASK_ID=2 '{ROOT}/deploy/census.sbatch' out 2 --deals 1-8000000000"
    reached = []
    for run in range(2):
        waiting = (
            f"until grep -q 'Job out/2: .*\\(queued\\|running\\)' {run}.log; do sleep 0.1; done; sleep 5"
        )
        shell(f"{task} 2> {run}.log & {waiting}; kill $!; wait $!", status=143)
        fcq("import", tmp_path / "out/2.fcq", "--name", run)
        fcq("pause", run)
        reached.append(json.loads(fcq("status", run, "--format", "json").stdout)["solved"])
    assert 0 < reached[0] < reached[1]
    assert "other flags" in shell(f"{task} --freecells-num 3", status=2).stderr
