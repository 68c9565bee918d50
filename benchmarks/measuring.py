"""Running a program for its CPU time and peak memory."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import click

FCQ = str(Path(sys.executable).with_name("fcq"))


class Run(NamedTuple):
    output: str
    seconds: float  # of CPU time
    peak_bytes: int


def run(*command: object, stdin: str = "") -> Run:
    words = list(map(str, command))
    pipe = subprocess.PIPE
    with subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True) as child:
        assert child.stdin and child.stdout
        child.stdin.write(stdin)
        child.stdin.close()
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise click.ClickException(f"{' '.join(words)} ended with status {os.waitstatus_to_exitcode(status)}")
    return Run(output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def summarise(*arguments: object) -> tuple[dict[str, Any], Run]:
    """The summary of `fcq solve`, and what the whole command cost."""
    result = run(FCQ, "solve", *arguments, "--summary", "--format", "json")
    return json.loads(result.output), result


def print_head(*names: str) -> None:
    print_row(names)
    print_row(["---"] * len(names))


def print_row(cells: Iterable[object]) -> None:
    click.echo(f"| {' | '.join(map(str, cells))} |")
