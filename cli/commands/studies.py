"""`fcq table` and `fcq compare`: jobs side by side."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import chain

import click

from fcq.cli import exits
from fcq.cli.following import wait_for
from fcq.cli.looking import open_queue, open_queue_briefly
from fcq.cli.options.queue import complete_job, jobs_argument, redis_option
from fcq.cli.reports.machine_readable import as_spreadsheet_text, csv_lines
from fcq.cli.reports.phrasing import name_in_words
from fcq.cli.reports.study import FORMATS
from fcq.cli.terminal.writing import note, plural, printable, write
from fcq.solver.model.ranges import deal_for_json
from fcq.workers import Job, JobError
from fcq.workers.comparison import Difference

FIELDS = ("source", "deal", "first", "second", "contradiction")


@click.command("table")
@jobs_argument(required=False)
@click.option("--wait/--no-wait", default=False, help="Wait while any of the jobs runs.")
@click.option(
    "--format",
    type=click.Choice(list(FORMATS)),
    default="text",
    help="html draws a heat map over two rules, or a line over one.",
)
@redis_option
def table_command(names: tuple[str, ...], wait: bool, format: str, redis_url: str | None) -> None:
    """Print a row for each job, with its rules and its win rate.

    JOB may be a pattern. By default all jobs are listed.

    \b
    Examples:
      fcq table 'grid/*'
      fcq table 'grid/*' --wait --format html > grid.html
    """
    with (open_queue if wait else open_queue_briefly)(redis_url) as queue:
        jobs = queue.find(*names) or list(queue.jobs(lambda error: note(f"Left out: {error}")))
        if not jobs:
            raise JobError("there are no jobs yet; make one with `fcq submit`")
        statuses = [wait_for(queue, job) if wait else queue.status(job) for job in jobs]
    write(FORMATS[format](statuses))
    if pending := sum(status.summary.pending for status in statuses):
        note(f"{plural(pending, 'board')} pending" + ("." if wait else "; --wait waits for running jobs."))
    sys.exit(max(exits.for_results(status.summary) for status in statuses))


@click.command("compare")
@click.argument("names", metavar="JOB JOB", nargs=2, shell_complete=complete_job)
@click.option("--format", type=click.Choice(["text", "csv", "jsonl"]), default="text")
@redis_option
def compare_command(names: tuple[str, str], format: str, redis_url: str | None) -> None:
    """List the boards on which two jobs' verdicts differ. Exits 1 if they contradict each other.

    A contradiction is a board that one job solved and the other called unsolvable, under the same rules.

    \b
    Example:
      fcq compare grid/cells=2 grid/cells=3
    """
    counts = Counter[bool]()

    def counted(differences: Iterator[Difference]) -> Iterator[Difference]:
        for difference in differences:
            counts[difference.is_contradiction] += 1
            yield difference

    with open_queue(redis_url) as queue:
        first, second = map(queue.job, names)
        comparison = queue.compare(first, second)
        for text in _FORMATS[format](counted(comparison.differences()), first, second):
            write(text)
        pending = sum(queue.status(job).summary.pending for job in (first, second))
    shared = plural(comparison.in_common, "board")
    ending = f"The verdicts differ on {counts.total():,} of the {shared} in both jobs."
    if counts[True] or comparison.has_same_rules:
        judgement = f"The rules are the same: {plural(counts[True], 'contradiction')}."
    else:
        judgement = "The rules differ, so none is a contradiction."
    if format == "text":
        write(("\n" if counts else "") + f"{ending}\n{judgement}\n")
    else:
        note(f"{ending} {judgement}")
    if pending:
        note(f"{plural(pending, 'board')} pending, and not compared.")
    sys.exit(exits.FAILURE if counts[True] else exits.INCOMPLETE if pending else exits.OK)


def _text(differences: Iterator[Difference], first: Job, second: Job) -> Iterator[str]:
    widths = [max(len(job.name), len("unsolvable")) for job in (first, second)]

    def row(one: str, other: str, board: str) -> str:
        return f"{printable(one):<{widths[0]}}  {printable(other):<{widths[1]}}  {board}\n"

    for index, each in enumerate(differences):
        if not index:
            yield row(first.name, second.name, "Board")
        board = name_in_words(each.source, each.deal, first.settings.numbering)
        yield row(each.first, each.second, board + ("  CONTRADICTION" if each.is_contradiction else ""))


def _csv(differences: Iterator[Difference], first: Job, second: Job) -> Iterator[str]:
    rows = (
        (
            each.source and as_spreadsheet_text(each.source),
            each.deal,
            each.first,
            each.second,
            json.dumps(each.is_contradiction),
        )
        for each in differences
    )
    return csv_lines(chain([FIELDS], rows))


def _jsonl(differences: Iterator[Difference], first: Job, second: Job) -> Iterator[str]:
    for each in differences:
        yield json.dumps(dict(zip(FIELDS, each, strict=True)) | {"deal": deal_for_json(each.deal)}) + "\n"


_FORMATS = {"text": _text, "csv": _csv, "jsonl": _jsonl}
