"""Run this fcq beside that of an earlier COMMIT, by turns on one core.

The times are CPU seconds of the whole command, at 5 million states a deal, on deals that nothing was tuned
on. COMMIT is built once, into build/commits. The other games stop at 200,000 states.
"""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click
from measuring import print_head, print_row, run

ROOT = Path(__file__).resolve().parents[1]
FIRST_DEAL = 70_000_001
FREECELL_DEALS = {"4-cells": 200_000, "3-cells": 40_000, "2-cells": 5000, "1-cell": 3000, "0-cells": 400_000}
GAME_DEALS = {
    "relaxed_freecell": 50_000,
    "forecell": 3000,
    "bakers_game": 3000,
    "kings_only_bakers_game": 2000,
    "eight_off": 30_000,
    "seahaven_towers": 3000,
    "relaxed_seahaven_towers": 3000,
    "beleaguered_castle": 2000,
    "citadel": 3000,
    "streets_and_alleys": 1000,
    "bakers_dozen": 500,
    "good_measure": 200,
    "cruel": 30_000,
    "fan": 100,
    "der_katzenschwanz": 1000,
    "die_schlange": 2000,
    "simple_simon": 3000,
}
LOOP = f"""
import time
from fcq.solver import deal, solve
boards = [deal({FIRST_DEAL} + number) for number in range(2000)]
began = time.process_time()
for board in boards:
    solve(board)
print((time.process_time() - began) / len(boards) * 1000)
"""


class Result(NamedTuple):
    seconds: float
    summary: dict[str, Any]


def built(commit: str) -> Path:
    """The folder of programs in an install of that commit."""
    name = run("git", "-C", ROOT, "rev-parse", "--short=7", f"{commit}^{{commit}}").output.strip()
    programs = ROOT / "build/commits" / name / "bin"
    if not (programs / "fcq").exists():
        click.echo(f"Building {name}; this takes a minute or two.", err=True)
        subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
        subprocess.run([programs / "pip", "install", "--quiet", f"git+{ROOT.as_uri()}@{name}"], check=True)
    return programs


def flags_for(work: str) -> list[object]:
    if work == "optimal":
        return ["--deals", "1-30", "--optimal", "--max-states", 5_000_000]
    deals = ["--deals", f"{FIRST_DEAL}-{FIRST_DEAL + (FREECELL_DEALS | GAME_DEALS)[work] - 1}"]
    if work in GAME_DEALS:
        return [*deals, "--game", work, "--max-states", 200_000]
    return [*deals, "--freecells-num", work[0], "--max-states", 5_000_000]


def solve(work: str, programs: Path) -> Result:
    result = run(programs / "fcq", "solve", *flags_for(work), "--summary", "--format", "json")
    return Result(result.seconds, json.loads(result.output))


def compare(work: str, installs: list[Path], repeats: int) -> None:
    rounds = [list(map(partial(solve, work), installs)) for _ in range(repeats)]
    then, now = (min(results, key=lambda one: one.seconds) for results in zip(*rounds, strict=True))
    print_row(
        [
            work,
            f"{now.summary['total']:,}",
            f"{then.seconds:.2f}",
            f"{now.seconds:.2f}",
            f"{then.seconds / now.seconds:.2f}",
            ", ".join(str(one.summary["undecided"]) for one in (then, now)),
            ", ".join(f"{one.summary['mean_length']:.1f}" for one in (then, now)),
        ]
    )


@click.command(help=__doc__)
@click.argument("commit")
@click.argument("rows", nargs=-1, type=click.Choice([*FREECELL_DEALS, "optimal", *GAME_DEALS, "library"]))
@click.option(
    "--repeats", default=3, show_default=True, help="Run each row so often, and keep the best times."
)
def main(commit: str, rows: tuple[str, ...], repeats: int) -> None:
    installs = [built(commit), Path(sys.executable).parent]
    print_head("Work", "Deals", "Then, s", "Now, s", "Ratio", "Undecided: then, now", "Mean moves: then, now")
    for work in rows or [*FREECELL_DEALS, "optimal", *GAME_DEALS]:
        if work != "library":
            compare(work, installs, repeats)
    if not rows or "library" in rows:
        then, now = (
            min(float(run(programs / "python", "-P", "-c", LOOP).output) for _ in range(repeats))
            for programs in installs
        )
        click.echo(f"\n`fcq.solver.solve(board)` in a loop: {then:.3f} ms a board then, {now:.3f} ms now.")


if __name__ == "__main__":
    main()
