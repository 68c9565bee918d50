import os
import subprocess
import sys

import pytest
from positions import HARD_DEAL

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or "LD_PRELOAD" in os.environ, reason="needs glibc's own allocator"
)

# VmHWM, unlike ru_maxrss, does not start from the size of the parent.
SCRIPT = """
import pathlib, re
from fcq.solver import *
def peak():
    return int(re.search(r"VmHWM:\\s*([0-9]+)", pathlib.Path("/proc/self/status").read_text())[1])
idle = peak()
{}
print((peak() - idle) >> 10)
"""


def peak_mib(code):
    return int(subprocess.check_output([sys.executable, "-P", "-c", SCRIPT.format(code)]))


def test_searches_in_turn_leave_no_memory_behind():
    """The layers fill the memory, and then so does the search of the real game."""
    code = f"""
assert solve(deal({HARD_DEAL}, Rules(cells=0)), Limits(max_memory=50 << 20)).outcome.limit == "memory"
"""
    assert peak_mib(code) < 50 + 20


def test_a_large_search_gives_back_what_earlier_ones_left_in_the_heap():
    """Searches take a minute to leave such holes, so 50 MiB of them are made here."""
    code = """
blocks = [b"x" * size for _ in range(500) for size in (100 << 10, 1 << 10)]
del blocks[::2]
record = solve(deal(1, Rules(decks=2)), Limits(max_memory=70 << 20), goal="optimal")
assert record.outcome.states > 900_000 and not record.outcome.optimality.optimal
"""
    assert peak_mib(code) < 70 + 20
