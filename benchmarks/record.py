"""Settles what is still open in a published list of deals, and keeps a letter for each in docs/record/."""

import csv
import hashlib
import json
import math
import random
import re
import subprocess
import sys
import tempfile
import textwrap
import time
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path

import click
from hard_deals import read_list
from measuring import FCQ

from fcq.solver.files import replacing

FOLDER = Path(__file__).parents[1] / "docs/record"
PAGE = "README.md"
SOURCES = {
    0: "Shlomi Fish's deals with no verdict, from github.com/shlomif/freecell-pro-0fc-deals",
    3: "Theodore Pringle's undecided deals, from github.com/shlomif/freecell-pro-3fc-deals--split",
}
FIRST_PASS = ("--max-states", 30_000_000, "--max-memory", "2GiB")
SEED, COSTLIEST, LINE = 2026, 100, 100
SHARDS_AT_ONCE = 2  # so that the slowest deal of one does not leave the other cores idle
HEAD = """\
# Microsoft deals with {cells} cells: a letter for each line of the list, 100 to a row. See README.md.
# List: {source}
# SHA-256: {digest}
# W won and replayed; L lost by a complete search; C lost and confirmed by the checker; ? open
# Cost: {cost}
# Costliest losses, as the list's line and its states: {costliest}
"""


class Record:
    """The file is all the state there is, so a run can be lost at any time."""

    def __init__(self, path: Path, listed: Path, cells: int) -> None:
        self.path, self.cells, self.digest = path, cells, hashlib.sha256(listed.read_bytes()).hexdigest()
        self.deals = read_list(listed)
        self.letters = dict.fromkeys(self.deals, "?")
        self.cost = {"states": 0, "search_seconds": 0, "certify_seconds": 0}
        self.costliest: dict[int, int] = {}  # states, by deal
        if path.exists():
            self._read(path.read_text())

    def _read(self, text: str) -> None:
        if self.digest not in text:
            sys.exit(f"{self.path} is the record of another list")
        self.letters = dict(zip(self.deals, re.sub(r"#.*|\s", "", text), strict=True))
        self.cost, costliest = (json.loads(each) for each in re.findall(r": ([{\[].*)", text))
        self.costliest = {self.deals[line - 1]: states for line, states in costliest}

    def write(self) -> None:
        lines = {deal: line for line, deal in enumerate(self.deals, 1)}
        worst = sorted(self.costliest.items(), key=lambda each: -each[1])[:COSTLIEST]
        head = HEAD.format(
            cells=self.cells,
            source=SOURCES[self.cells],
            digest=self.digest,
            cost=json.dumps(self.cost),
            costliest=json.dumps([(lines[deal], states) for deal, states in worst]),
        )
        rows = textwrap.wrap("".join(self.letters.values()), LINE)
        with replacing(self.path) as file:
            file.write((head + "\n".join(rows) + "\n").encode())
        self._update_page()

    def _update_page(self) -> None:
        won, lost, certified, is_open = map("".join(self.letters.values()).count, "WLC?")
        counts = (f"{count:,}" for count in (won, lost + certified, certified, is_open, self.cost["states"]))
        hours = (f"{self.cost[name] / 3600:.1f}" for name in ("search_seconds", "certify_seconds"))
        page, start = self.path.with_name(PAGE), f"| [`{self.path.name}`]({self.path.name}) |"
        if page.exists():
            row = f"{start} {' | '.join([*counts, *hours])} |"
            page.write_text(re.sub(re.escape(start) + ".*", row, page.read_text()))

    def add(self, rows: list[dict[str, str]], certify_seconds: float) -> None:
        """A loss that is searched again for its proof adds nothing to the cost of searching."""
        seconds = 0.0
        for row in rows:
            deal, lost = int(row["deal"]), "C" if row.get("certified") == "true" else "L"
            letter = {"solved": "W", "unsolvable": lost}.get(row["verdict"], "?")
            if row["verdict"] == "failed" or (letter == "W" and self.letters[deal] == "L"):
                sys.exit(f"deal {deal} was {self.letters[deal]}, and is now {row['verdict']}: {row['error']}")
            if self.letters[deal] == "?":
                seconds += float(row["seconds"])
                self.cost["states"] += int(row["states"])
                self.costliest |= {deal: int(row["states"])} if letter in "LC" else {}
            if letter != "?":
                self.letters[deal] = letter
        self.cost["search_seconds"] += round(seconds)
        self.cost["certify_seconds"] += round(certify_seconds)

    def to_certify(self, share: float) -> list[int]:
        """Those that are or may be lost. A larger share holds all of a smaller one."""
        chance = random.Random(SEED)
        sample = [deal for deal in self.deals if chance.random() < share]
        return [deal for deal in dict.fromkeys([*sample, *self.costliest]) if self.letters[deal] in "L?"]


def fcq(*arguments: object) -> str:
    done = subprocess.run([FCQ, *map(str, arguments)], stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode not in (0, 3):
        raise click.ClickException(f"fcq {arguments[0]} ended with status {done.returncode}")
    return done.stdout


def finish(job: str) -> None:
    fcq("results", job, "--summary")
    while json.loads(fcq("status", job, "--format", "json"))["state"] != "done":  # it has been paused
        time.sleep(10)


def settle(flags: list[object], memory: str, certifies: bool) -> tuple[list[dict[str, str]], float]:
    """One shard's rows, and the seconds that it took to certify."""
    job = fcq("submit", *flags, *FIRST_PASS).strip()
    finish(job)
    fcq("retry", job, "--max-seconds", 3600, "--max-memory", memory)
    finish(job)
    began = time.monotonic()
    if certifies:
        fcq("retry", job, "--certify", "--certify-seconds", 3600, "--certify-memory", memory)
        finish(job)
    seconds = time.monotonic() - began
    return list(csv.DictReader(fcq("results", job, "--format", "csv").splitlines())), seconds


def commit(record: Record) -> None:
    letters = "".join(record.letters.values())
    counts = ", ".join(f"{letters.count(letter):,} {letter}" for letter in "WLC?")
    message = f"Add a shard to the record with {record.cells} cells\n\nIt now has {counts}."
    for command in (["add"], ["commit", "--quiet", "--message", message, "--only"]):
        subprocess.run(["git", *command, record.path.name, PAGE], cwd=record.path.parent, check=False)


@click.command(help=__doc__)
@click.argument("listed", metavar="LIST", type=click.Path(exists=True, path_type=Path))
@click.option("--cells", type=click.Choice(list(SOURCES)), required=True)
@click.option("--folder", type=click.Path(path_type=Path), default=FOLDER)
@click.option("--certify", "share", type=float, help="Certify this share of the losses, and the costliest.")
@click.option("--shard-size", default=2500, show_default=True)
@click.option("--memory", default="16GiB", show_default=True, help="For a hard search or a check.")
@click.option("--commit", "commits", is_flag=True, help="Commit the file after each shard.")
def main(
    listed: Path, cells: int, folder: Path, share: float | None, shard_size: int, memory: str, commits: bool
) -> None:
    record, name = Record(folder / f"{cells}-cells.txt", listed, cells), f"{cells}-cells/{time.time():.0f}"
    is_open = [deal for deal, letter in record.letters.items() if letter == "?"]
    deals = is_open if share is None else record.to_certify(share)
    parts = math.ceil(len(deals) / shard_size)
    with tempfile.NamedTemporaryFile("w") as chosen, ThreadPool(SHARDS_AT_ONCE) as pool:
        print(*deals, sep="\n", file=chosen, flush=True)
        flags = ["--deals", f"@{chosen.name}", "--freecells-num", cells]
        shards = [
            [*flags, "--shard", f"{part}/{parts}", "--name", f"{name}/{part}"] for part in range(1, parts + 1)
        ]
        work = partial(settle, memory=memory, certifies=share is not None)
        for rows, seconds in pool.imap_unordered(work, shards):
            record.add(rows, seconds)
            record.write()
            if commits:
                commit(record)
    if deals:
        merged = fcq("merge", f"{name}/*", "--name", name).strip()
        click.echo(fcq("results", merged, "--summary"), nl=False)


if __name__ == "__main__":
    main()
