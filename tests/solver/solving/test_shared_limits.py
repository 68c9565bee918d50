import subprocess
import sys

import pytest

# VmHWM, unlike ru_maxrss, does not start from the size of the parent.
PEAK = """
import pathlib, re
from fcq.solver import Limits, Rules, Settings, deal
from fcq.solver.solving.solver import Solver
def peak():
    return int(re.search(r"VmHWM:\\s*([0-9]+)", pathlib.Path("/proc/self/status").read_text())[1])
rules, idle = Rules(decks=2), peak()
solver = Solver(Settings(rules=rules, limits=Limits(max_memory=8 << 20), fewest_cells=True))
for number in range(1, 5):
    solver.solve(deal(number, rules))
print((peak() - idle) >> 10)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_searches_for_the_fewest_cells_share_one_memory_limit():
    assert int(subprocess.check_output([sys.executable, "-P", "-c", PEAK])) < 8 + 14
