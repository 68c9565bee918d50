"""Other programs that tests compare with or drive."""

import os
import shutil
import subprocess

import pytest


def lacking(why):
    """Skip a test, except in CI, where nothing may be lacking."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(why)


def need(program):
    return shutil.which(program) or lacking(f"{program} is not installed")


def real_fc_solve(board, *flags):
    """What Freecell Solver prints for a board."""
    command = [need("fc-solve"), *map(str, flags), "-"]
    return subprocess.run(command, input=str(board), capture_output=True, text=True, check=True).stdout
