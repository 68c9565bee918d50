"""Running a program for its time and peak memory."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import click

FCQ = str(Path(sys.executable).with_name("fcq"))
SOLVE = (FCQ, "solve", "--concurrency", 1)


class Run(NamedTuple):
    output: str
    seconds: float  # of CPU time
    peak_bytes: int
    wall_seconds: float


def run(*command: object, stdin: str = "", keep_output: bool = True) -> Run:
    """Its streams are files, so that it never waits for this process."""
    words = list(map(str, command))
    with (
        tempfile.TemporaryFile("w+") as given,
        tempfile.TemporaryFile("w+") as output,
        tempfile.TemporaryFile("w+") as errors,
    ):
        given.write(stdin)
        given.seek(0)
        began = time.monotonic()
        stdout = output if keep_output else subprocess.DEVNULL
        with subprocess.Popen(words, stdin=given, stdout=stdout, stderr=errors) as child:
            _, status, usage = os.wait4(child.pid, 0)
        wall_seconds = time.monotonic() - began
        output.seek(0)
        errors.seek(0)
        if status:
            code = os.waitstatus_to_exitcode(status)
            sys.exit(f"{' '.join(words)} ended with status {code}:\n{errors.read()}")
        return Run(output.read(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024, wall_seconds)


def side_by_side(*commands: Sequence[object]) -> list[Run]:
    """All at once on one core, so that a noisy machine slows each alike. Only the CPU times mean anything."""

    def run_pinned(command: Sequence[object]) -> Run:
        os.sched_setaffinity(0, {core})  # of this thread, and so of its child
        return run(*command)

    core = max(os.sched_getaffinity(0))
    with ThreadPoolExecutor(len(commands)) as threads:
        return list(threads.map(run_pinned, commands))


def summarise(*arguments: object) -> tuple[dict[str, Any], Run]:
    """The summary of `fcq solve` on one core, and what the whole command cost."""
    result = run(*SOLVE, *arguments, "--summary", "--format", "json")
    return json.loads(result.output), result


def print_head(*names: str) -> None:
    print_row(names)
    print_row(["---"] * len(names))


def print_row(cells: Iterable[object]) -> None:
    click.echo(f"| {' | '.join(map(str, cells))} |")
