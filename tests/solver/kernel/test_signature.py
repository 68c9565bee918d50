"""A change to the search or its weights changes tests/signatures.py. If it was meant, say why."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from signatures import LIMIT, SIGNATURES

from fcq.solver import Rules
from fcq.solver.kernel.processor import has_avx2
from fcq.solver.weights.plans import FOLDER, plan_name_for


@pytest.mark.parametrize("plain_kernel", ["", "1"], ids=["best", "plain"])
@pytest.mark.parametrize(("flags", "solved", "states"), SIGNATURES)
def test_the_states_searched_are_pinned(flags, solved, states, plain_kernel):
    command = [sys.executable, "-P", "-m", "fcq.cli", "solve", *flags.split()]
    command += [*LIMIT, "--summary", "--format", "json"]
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
    paths = subprocess.check_output([sys.executable, "-P", "-c", program], env=environment, text=True)
    assert {Path(path).parent.name == "avx2" for path in paths.splitlines()} == {
        has_avx2() and not plain_kernel
    }
