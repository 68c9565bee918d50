"""`fcq certify`: check the verdicts of someone's records, or of a stored job."""

import sys
from collections.abc import Iterable, Iterator
from functools import partial
from importlib.resources import files
from itertools import chain

import click

from fcq.cli import exits
from fcq.cli.flags import parse_size
from fcq.cli.inputs.claims import open_records
from fcq.cli.options.queue import complete_job, redis_option
from fcq.cli.options.solving import FILE, checker_limit_options, concurrency_option
from fcq.cli.pool import Pool, Tell, Work, slices_of
from fcq.cli.reports.answers import Audits, audit_line
from fcq.cli.terminal.interruption import Interruption
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import note, plural, write
from fcq.solver.model.settings import Limits, Settings
from fcq.solver.play.auditing import Audit, audit, statement_of
from fcq.solver.text.records import Statement

Numbered = tuple[int | None, Statement]  # with its line, if it is from a file


@click.command("certify")
@click.argument("path", metavar="[FILE]", required=False, type=FILE)
@click.option("--job", metavar="JOB", shell_complete=complete_job, help="Check this job's results.")
@click.option("--checker", is_flag=True, help="Print the checker's source, which runs without fcq.")
@checker_limit_options("max")
@concurrency_option
@redis_option
def certify_command(
    path: str | None,
    job: str | None,
    checker: bool,
    max_seconds: float,
    max_memory: str,
    concurrency: int | None,
    redis_url: str | None,
) -> None:
    """Check the losses and wins of a file of records, or of a job.

    Each loss goes to a checker that shares no code with the search, and each win is replayed.

    FILE has records as --format jsonl or json prints them; - is standard input. Exits 0 if every loss is
    confirmed, 1 if a record is refuted, 3 if a check met a limit or nothing could be checked, and 2 for bad
    input.

    \b
    Examples:
      fcq solve --deals 11982 --format jsonl | fcq certify -
      fcq certify --job sweep --max-memory 8GiB
      fcq certify --checker > checker.py
    """
    if (path is not None) + (job is not None) + checker != 1:
        raise click.UsageError("give one of FILE, --job JOB and --checker")
    limits = Limits(max_seconds=max_seconds, max_memory=parse_size(max_memory))
    settings = Settings(certify=True, certify_seconds=max_seconds, certify_memory=limits.max_memory)
    if job is not None:
        sys.exit(_certify_job(job, redis_url, settings, concurrency))
    if path is not None:
        with open_records(path) as (total, statements):
            sys.exit(_certify(statements, total, settings, Audits(), concurrency))
    write(files("fcq.solver").joinpath("checker.py").read_text("utf-8"))


def _certify_job(name: str, url: str | None, settings: Settings, concurrency: int | None) -> int:
    from fcq.cli.looking import open_queue  # Redis takes longer to import than a small check

    with open_queue(url) as queue:
        job = queue.job(name)
        summary = queue.status(job).summary
        losses = queue.results(job, wait=False, only=["unsolvable"])
        wins = queue.results(job, wait=False, only=["solved"], whole_only=True)
        audits = Audits()

        def statements() -> Iterator[tuple[None, Statement]]:
            kept = 0
            yield from ((None, statement_of(record)) for record in losses)
            for kept, record in enumerate(wins, 1):  # noqa: B007
                yield None, statement_of(record)
            audits.statuses["bare win"] += max(summary.count("solved") - kept, 0)
            audits.statuses["unchecked"] += summary.count("undecided") + summary.count("failed")

        total = summary.count("unsolvable") + (job.keep == "solutions") * summary.count("solved")
        status = _certify(statements(), total, settings, audits, concurrency)
    if summary.pending:
        note(f"Job {job.name} has {plural(summary.pending, 'board')} pending, which went unchecked.")
    return status or (exits.INCOMPLETE if summary.pending else exits.OK)


def _certify(
    statements: Iterable[Numbered], total: int, settings: Settings, audits: Audits, concurrency: int | None
) -> int:
    def worth_a_line() -> Iterator[Numbered]:
        """A win is replayed sooner than it could be sent to another process."""
        for line, statement in statements:
            found = None if statement.verdict == "unsolvable" else audit(statement, settings)
            if found and found.status in ("replayed", "unchecked"):
                audits.add(statement, found)
                bar.refresh()
            else:
                yield line, statement

    with (
        ProgressBar(total, "Certifying") as bar,
        Pool(partial(_auditing, settings), slices_of(worth_a_line()), concurrency, bar) as pool,
        Interruption() as interruption,
    ):
        bar.count = audits.statuses.total
        for line, statement, found in chain(interruption.until(pool.results()), pool.leftovers()):
            audits.add(statement, found)
            if found.status != "unchecked":
                write(audit_line(statement, line, found))
        write(str(audits))
    if audits.statuses["refuted"]:
        return exits.FAILURE
    return exits.INCOMPLETE if audits.statuses["stopped"] or not audits.rules else exits.OK


def _auditing(settings: Settings, tell: Tell) -> Work[Numbered, tuple[int | None, Statement, Audit]]:
    return lambda items: ((1, (line, each, audit(each, settings, lambda: tell("")))) for line, each in items)
