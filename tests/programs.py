"""Other programs that tests compare with or drive."""

import os
import shutil
import subprocess

import pytest


def need(program):
    """A program's path. Without it the test is skipped, except in CI, which installs them all."""
    path = shutil.which(program)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return path


def real_fc_solve(board, *flags):
    """What Freecell Solver prints for a board."""
    command = [need("fc-solve"), *map(str, flags), "-"]
    return subprocess.run(command, input=str(board), capture_output=True, text=True, check=True).stdout
