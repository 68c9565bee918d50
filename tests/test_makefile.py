import subprocess
from pathlib import Path


def test_lint_rebuilds_a_changed_kernel():
    flags = ["--dry-run", "--old-file=.venv/dev-tools", "--what-if=solver/kernel/search/quick.py"]
    root = Path(__file__).parents[1]
    steps = subprocess.run(["make", *flags, "lint"], cwd=root, capture_output=True, text=True, check=True)
    assert "--editable" in steps.stdout
