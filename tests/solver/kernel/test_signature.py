"""A change to the search or its weights changes these totals. If it was meant, update them and say why."""

import json
import os
import re
import subprocess
import sys

import pytest

from fcq.solver import Rules
from fcq.solver.kernel.processor import has_avx2
from fcq.solver.weights.plans import FOLDER, plan_name_for

SIGNATURES = [
    ("--deals 1-3000", 3000, 206_884),
    ("--deals 1-100 --freecells-num 2", 85, 271_086),
    ("--deals 1-2000 --freecells-num 0", 5, 352_349),
    ("--deals 1-100 --game bakers_game", 76, 160_846),
    ("--deals 1-20 --game streets_and_alleys", 12, 24_286),
    ("--deals 1-20 --game die_schlange", 20, 3_551),
    ("--deals 1-100 --game simple_simon", 94, 118_800),
    ("--deals 1-3 --short", 3, 128_473),
    ("--deals 1-300 --freecells-num 3", 297, 80_063),
    ("--deals 1-100 --game forecell", 82, 109_808),
    ("--deals 1-100 --game seahaven", 89, 127_262),
    ("--deals 1-100 --game bakers_dozen", 99, 202_071),
    ("--deals 3-5 --optimal", 3, 208_367),
]


@pytest.mark.parametrize("plain_kernel", ["", "1"], ids=["best", "plain"])
@pytest.mark.parametrize(("flags", "solved", "states"), SIGNATURES)
def test_the_states_searched_are_pinned(flags, solved, states, plain_kernel):
    command = [sys.executable, "-P", "-c", "from fcq.cli.main import main; main()", "solve", *flags.split()]
    command += ["--max-states", "100000", "--summary", "--format", "json"]
    output = subprocess.check_output(command, env=os.environ | {"FCQ_PLAIN_KERNEL": plain_kernel})
    summary = json.loads(output)
    assert (summary["solved"], summary["states"]) == (solved, states)


def test_every_plan_has_a_signature():
    def plan_for(flags):
        given = dict(re.findall(r"--(game|freecells-num) (\S+)", flags))
        cells = given.get("freecells-num")
        return plan_name_for(Rules.of(given.get("game", "freecell"), cells=cells and int(cells)))

    assert {plan_for(flags) for flags, _, _ in SIGNATURES} == {path.stem for path in FOLDER.glob("*.json")}


@pytest.mark.parametrize("plain_kernel", ["", "1"], ids=["best", "plain"])
def test_the_avx2_build_is_loaded_where_the_processor_has_it(plain_kernel):
    modules = "games.freecell.steps", "games.game", "core.table", "search.quick", "shorten.beam"
    program = "".join(f"import fcq.solver.kernel.{name} as m; print(m.__file__)\n" for name in modules)
    environment = os.environ | {"FCQ_PLAIN_KERNEL": plain_kernel}
    paths = subprocess.check_output([sys.executable, "-P", "-c", program], env=environment, text=True).split()
    assert {"/avx2/" in path for path in paths} == {has_avx2() and not plain_kernel}
