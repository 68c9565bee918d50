"""Commands that are given several jobs."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from click.exceptions import Exit

from fcq.cli import exits
from fcq.cli.flags import with_flags
from fcq.cli.queueing.following import report_job
from fcq.cli.reports.machine_readable import csv_columns
from fcq.cli.reports.output import Output
from fcq.cli.terminal.writing import note, printable, write
from fcq.solver.model.errors import InputError
from fcq.workers import Job, JobError, Queue


def is_one_name(names: Sequence[str], jobs: Sequence[Job]) -> bool:
    """A pattern gets the form for several jobs however many it fits, so that a script can rely on it."""
    return [job.name for job in jobs] == list(names)[:1] and len(names) == 1


def for_each(jobs: Sequence[Job], act: Callable[[Job], object]) -> None:
    """A job whose state does not allow it is named, and does not hold up the others."""
    refused = False
    for job in jobs:
        try:
            act(job)
        except JobError as error:
            note(f"Error: {with_flags(error)}")
            refused = True
    if refused:
        raise Exit(exits.BAD_INPUT)


def check_fits_several(output: Output) -> None:
    if output.format == "html":
        raise InputError("a page shows one job; for several, use `fcq table --format html`")


def report_jobs(queue: Queue, jobs: Sequence[Job], output: Output, wait: bool = True) -> int:
    """Print the results of one job after another as one report, and return the exit status."""
    check_fits_several(output)
    for job in jobs:
        output.check(job.settings)
    columns = csv_columns([job.subject for job in jobs], names_jobs=True)
    statuses = []
    try:
        for index, job in enumerate(jobs):
            if output.format == "text":
                write(("\n" if index else "") + f"== {printable(job.name)}\n")
            elif output.format == "json":
                write("," if index else '{"jobs": [\n')
            part = replace(output, columns=columns, has_header=not index)
            statuses.append(report_job(queue, job, part, wait, names_job=True))
    except KeyboardInterrupt:  # the job's own report has ended tidily
        write("]}\n" * (output.format == "json"))
        raise
    write("]}\n" * (output.format == "json"))
    return max(statuses)
