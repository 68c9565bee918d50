"""Run this fcq beside that of an earlier COMMIT, both at once on one core.

The times are CPU seconds of the whole command, at 5 million states a deal, on deals that nothing was tuned
on. COMMIT is built once, into build/commits. The other games stop at 200,000 states. With
--list, it solves a sample of those deals, and then checks the first of their losses.
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import click
from hard_deals import read_list
from measuring import SOLVE, print_head, print_row, run, side_by_side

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
    "good_measure": 500,
    "cruel": 30_000,
    "fan": 500,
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


def compare(work: str, flags: list[object], installs: list[Path]) -> None:
    commands = [[programs / "fcq", "solve", *flags, "--summary", "--format", "json"] for programs in installs]
    then, now = (Result(each.seconds, json.loads(each.output)) for each in side_by_side(*commands))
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


def compare_list(path: Path, cells: int, sample: int, losses: int, installs: list[Path]) -> None:
    deals = random.Random(FIRST_DEAL).sample(read_list(path), sample)
    flags = ["--freecells-num", cells, "--max-states", 5_000_000]
    compare(path.name, ["--deals", ",".join(map(str, deals)), *flags], installs)
    records = run(*SOLVE, "--deals", ",".join(map(str, deals[: 3 * losses])), *flags, "--format", "jsonl")
    lost = [line for line in records.output.splitlines() if json.loads(line)["verdict"] == "unsolvable"]
    with tempfile.NamedTemporaryFile("w") as file:
        print(*lost[:losses], sep="\n", file=file, flush=True)
        then, now = side_by_side(*([programs / "fcq", "certify", file.name] for programs in installs))
    click.echo(
        f"\nChecking {len(lost[:losses])} losses: {then.seconds:.1f} s and {then.peak_bytes >> 20} MiB then, "
        f"{now.seconds:.1f} s and {now.peak_bytes >> 20} MiB now; {then.seconds / now.seconds:.1f} times."
    )


@click.command(help=__doc__)
@click.argument("commit")
@click.argument("rows", nargs=-1, type=click.Choice([*FREECELL_DEALS, "optimal", *GAME_DEALS, "library"]))
@click.option(
    "--list", "path", type=click.Path(exists=True, path_type=Path), help="Of hard deals, for no rows."
)
@click.option("--cells", default=0, show_default=True, help="With --list.")
@click.option("--sample", default=1000, show_default=True, help="With --list.")
@click.option("--losses", default=20, show_default=True, help="With --list.")
def main(commit: str, rows: tuple[str, ...], path: Path | None, cells: int, sample: int, losses: int) -> None:
    installs = [built(commit), Path(sys.executable).parent]
    print_head("Work", "Deals", "Then, s", "Now, s", "Ratio", "Undecided: then, now", "Mean moves: then, now")
    if path:
        compare_list(path, cells, sample, losses, installs)
        return
    for work in rows or [*FREECELL_DEALS, "optimal", *GAME_DEALS]:
        if work != "library":
            compare(work, flags_for(work), installs)
    if not rows or "library" in rows:
        loops = side_by_side(*([programs / "python", "-P", "-c", LOOP] for programs in installs))
        then, now = (float(loop.output) for loop in loops)
        click.echo(f"\n`fcq.solver.solve(board)` in a loop: {then:.3f} ms a board then, {now:.3f} ms now.")


if __name__ == "__main__":
    main()
