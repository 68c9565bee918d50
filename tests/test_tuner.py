import json
import subprocess
import sys
from pathlib import Path

import pytest
from endgames import SCALE

from fcq.solver.weights.plans import FOLDER

TUNER = Path(__file__).parents[1] / "benchmarks/tune.py"
FILES = ("forecell.json", "policies/forecell.json")


def tuned(folder, *flags):
    subprocess.run([sys.executable, TUNER, "forecell", "--folder", folder, *flags], check=True)
    return [(folder / name).read_bytes() for name in FILES]


def test_the_tuner_writes_a_whole_plan(tmp_path):
    weights, policy = map(json.loads, tuned(tmp_path, "--effort", "0.05"))
    shipped_weights, shipped_policy = (json.loads((FOLDER / name).read_bytes()) for name in FILES)
    assert [part.keys() for part in weights.values()] == [part.keys() for part in shipped_weights.values()]
    assert len(policy) == len(shipped_policy) and any(map(any, policy))


@pytest.mark.skipif(SCALE == 1, reason="it takes a minute; set FCQ_TEST_SCALE")
def test_the_tuner_writes_the_very_weights_that_ship(tmp_path):
    assert tuned(tmp_path) == [(FOLDER / name).read_bytes() for name in FILES]
