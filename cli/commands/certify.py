"""`fcq certify`: check the verdicts of someone's records, or of a stored job."""

import sys
from collections.abc import Iterable, Iterator
from importlib.resources import files

import click

from fcq.cli import exits
from fcq.cli.flags import parse_size
from fcq.cli.inputs.claims import open_records
from fcq.cli.options.queue import complete_job, redis_option
from fcq.cli.options.solving import FILE, checker_limit_options
from fcq.cli.reports.answers import Audits, audit_line
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import note, plural, write
from fcq.solver.model.settings import Limits, Settings
from fcq.solver.play.auditing import audit, statement_of
from fcq.solver.text.records import Statement


@click.command("certify")
@click.argument("path", metavar="[FILE]", required=False, type=FILE)
@click.option("--job", metavar="JOB", shell_complete=complete_job, help="Check this job's results.")
@click.option("--checker", is_flag=True, help="Print the checker's source, which runs without fcq.")
@checker_limit_options("max")
@redis_option
def certify_command(
    path: str | None,
    job: str | None,
    checker: bool,
    max_seconds: float,
    max_memory: str,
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
        sys.exit(_certify_job(job, redis_url, settings))
    if path is not None:
        with open_records(path) as (total, statements):
            sys.exit(_certify(statements, total, settings, Audits()))
    write(files("fcq.solver").joinpath("checker.py").read_text("utf-8"))


def _certify_job(name: str, url: str | None, settings: Settings) -> int:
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
        status = _certify(statements(), total, settings, audits)
    if summary.pending:
        note(f"Job {job.name} has {plural(summary.pending, 'board')} pending, which went unchecked.")
    return status or (exits.INCOMPLETE if summary.pending else exits.OK)


def _certify(
    statements: Iterable[tuple[int | None, Statement]], total: int, settings: Settings, audits: Audits
) -> int:
    with ProgressBar(total, "Certifying") as bar:
        for done, (line, statement) in enumerate(statements, 1):
            found = audit(statement, settings, bar.refresh)
            audits.add(statement, found)
            if found.status not in ("replayed", "unchecked"):
                write(audit_line(statement, line, found))
            bar.update(done)
    write(str(audits))
    if audits.statuses["refuted"]:
        return exits.FAILURE
    return exits.INCOMPLETE if audits.statuses["stopped"] or not audits.rules else exits.OK
