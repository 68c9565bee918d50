import subprocess
import sys
from pathlib import Path

from fcq.solver.weights.plans import FOLDER

TUNER = Path(__file__).parents[1] / "benchmarks/tune.py"


def test_the_tuner_writes_the_very_policy_that_ships(tmp_path):
    subprocess.run([sys.executable, TUNER, "forecell", "--folder", tmp_path], check=True)
    assert (tmp_path / "policies/forecell.json").read_bytes() == (
        FOLDER / "policies/forecell.json"
    ).read_bytes()
