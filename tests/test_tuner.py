import subprocess
import sys
from pathlib import Path

from fcq.solver.weights.plans import FOLDER

TUNER = Path(__file__).parents[1] / "benchmarks/tune.py"


def test_the_tuner_writes_the_very_weights_that_ship(tmp_path):
    subprocess.run([sys.executable, TUNER, "forecell", "--folder", tmp_path], check=True)
    for name in ("forecell.json", "policies/forecell.json"):
        assert (tmp_path / name).read_bytes() == (FOLDER / name).read_bytes()
