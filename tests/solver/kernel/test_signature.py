"""A change to the search or its weights changes these totals. If it was meant, update them and say why."""

import json
import os
import subprocess
import sys

import pytest

SIGNATURES = [
    ("--deals 1-3000", 3000, 241_490),
    ("--deals 1-100 --freecells-num 2", 85, 589_962),
    ("--deals 1-2000 --freecells-num 0", 6, 276_900),
    ("--deals 1-100 --game bakers_game", 76, 166_520),
    ("--deals 1-20 --game streets_and_alleys", 11, 172_299),
    ("--deals 1-20 --game die_schlange", 20, 3_402),
    ("--deals 1-100 --game simple_simon", 94, 178_741),
    ("--deals 1-3 --short", 3, 128_476),
]


@pytest.mark.parametrize("plain_kernel", ["", "1"], ids=["best", "plain"])
@pytest.mark.parametrize(("flags", "solved", "states"), SIGNATURES)
def test_the_states_searched_are_pinned(flags, solved, states, plain_kernel):
    command = [sys.executable, "-P", "-c", "from fcq.cli.main import main; main()", "solve", *flags.split()]
    command += ["--max-states", "100000", "--summary", "--format", "json"]
    output = subprocess.check_output(command, env=os.environ | {"FCQ_PLAIN_KERNEL": plain_kernel})
    summary = json.loads(output)
    assert (summary["solved"], summary["states"]) == (solved, states)
