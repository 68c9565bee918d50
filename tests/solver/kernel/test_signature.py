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
    ("--deals 1-3000", 3000, 156_538),
    ("--deals 1-100 --freecells-num 2", 86, 91_965),
    ("--deals 1-2000 --freecells-num 0", 5, 282_559),
    ("--deals 1-100 --game bakers_game", 76, 93_550),
    ("--deals 1-20 --game streets_and_alleys", 12, 30_852),
    ("--deals 1-20 --game die_schlange", 20, 3_911),
    ("--deals 1-100 --game simple_simon", 94, 113_401),
    ("--deals 1-3 --short", 3, 128_523),
    ("--deals 1-300 --freecells-num 3", 297, 63_230),
    ("--deals 1-100 --game forecell", 82, 14_389),
    ("--deals 1-100 --game seahaven", 89, 100_642),
    ("--deals 1-100 --game bakers_dozen", 99, 43_762),
    ("--deals 1-20 --decks-num 2 --stacks-num 10 --freecells-num 6", 20, 5_901),
    ("--deals 1-100 --game simple_simon --freecells-num 2", 100, 7_939),  # a cell once passed for a column
    ("--deals 1-30 --game fan", 17, 77_587),
    ("--deals 1-20 --game perseverance", 19, 322_131),
    ("--deals 1-100 --game fortress", 21, 13_766),
    ("--deals 1-3 --game double_freecell", 3, 16_319),
    ("--deals 1-20 --game king_albert", 17, 163_226),
    ("--deals 3-5 --optimal", 3, 208_371),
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
        given = dict(re.findall(r"--(\S+) ([^-\s]+)", flags))
        names = {"freecells-num": "cells", "decks-num": "decks"}
        changes = {name: int(given[flag]) for flag, name in names.items() if flag in given}
        return plan_name_for(Rules.of(given.get("game", "freecell"), **changes))

    assert {plan_for(flags) for flags, _, _ in SIGNATURES} == {path.stem for path in FOLDER.glob("*.json")}


@pytest.mark.parametrize("plain_kernel", ["", "1"], ids=["best", "plain"])
def test_the_avx2_build_is_loaded_where_the_processor_has_it(plain_kernel):
    modules = "games.freecell.steps", "games.game", "shorten.shortener"
    program = "".join(f"import fcq.solver.kernel.{name} as m; print(m.__file__)\n" for name in modules)
    environment = os.environ | {"FCQ_PLAIN_KERNEL": plain_kernel}
    paths = subprocess.check_output([sys.executable, "-P", "-c", program], env=environment, text=True).split()
    assert {"/avx2/" in path for path in paths} == {has_avx2() and not plain_kernel}
