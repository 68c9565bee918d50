import json
import subprocess
import sys
from pathlib import Path

from fcq.solver.weights.plans import FOLDER

TUNER = Path(__file__).parents[1] / "benchmarks/tune.py"


def test_the_tuner_writes_a_plan_of_the_shape_that_ships(tmp_path):
    subprocess.run([sys.executable, TUNER, "forecell", "--effort", "0.3", "--folder", tmp_path], check=True)
    tuned, shipped = (json.loads((folder / "forecell.json").read_bytes()) for folder in (tmp_path, FOLDER))
    assert tuned["restarts"] == shipped["restarts"]
    assert [(name, len(values)) for name, values in tuned["weights"].items()] == [
        (name, len(values)) for name, values in shipped["weights"].items()
    ]
