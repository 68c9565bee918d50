"""`fcq submit`: queue a job."""

import sys
from collections.abc import Sequence
from dataclasses import replace

import click

from fcq.cli.inputs.selection import Selection, open_inputs
from fcq.cli.options.jobs import check_output_is_wanted, wait_option
from fcq.cli.options.output import output_options
from fcq.cli.options.redis_url import redis_option
from fcq.cli.options.solving import settings_options, study_options
from fcq.cli.queueing.following import report_job, see_through
from fcq.cli.queueing.opening import open_queue
from fcq.cli.queueing.several import check_fits_several, report_jobs
from fcq.cli.queueing.studies import boards_for, check_files_fit, job_names
from fcq.cli.reports.output import Output
from fcq.cli.terminal.writing import note, plural, write
from fcq.solver.model.rules import NamedRules
from fcq.solver.model.settings import Settings
from fcq.workers.jobs.job import KEEPS, MAX_PRIORITY, SOLUTIONS_UP_TO, Job, Keep, check_job_name
from fcq.workers.queue import Submission


@click.command("submit")
@study_options
@settings_options
@click.option("--name", metavar="JOB", help="A name for the job.  [default: job-1, job-2, ...]")
@click.option(
    "--keep",
    type=click.Choice(KEEPS),
    help="Store every solution, or only verdicts and the records of costly boards.  "
    f"[default: solutions up to {SOLUTIONS_UP_TO:,} boards, or if a flag asks for them]",
)
@click.option(
    "--priority",
    type=click.IntRange(-MAX_PRIORITY, MAX_PRIORITY),
    default=0,
    metavar="N",
    help="Higher goes first. Small jobs go before all.  [default: 0]",
)
@wait_option
@output_options
@redis_option
def command(
    selection: Selection,
    settings: Settings,
    name: str | None,
    keep: Keep | None,
    priority: int,
    wait: bool,
    output: Output,
    redis_url: str | None,
) -> None:
    """Queue boards or numbered deals, and print the job's name.

    BOARD is a file of one board or many, a folder of them, or - for standard input. The numeric rule flags
    take lists and ranges, which make a job for each mix.

    \b
    Examples:
      fcq submit boards/*.txt
      fcq submit --deals 1-32000 --wait --only unsolvable
      fcq submit --deals 1-100000000 --name sweep --max-seconds 10
      fcq submit --deals 1-1000 --freecells-num 0-4 --stacks-num 6,8,10 --name grid
    """
    check_output_is_wanted(output, wait)
    output.check(settings)
    if name is not None:
        check_job_name(name)
    if is_study := len(selection.mixes) > 1:
        check_fits_several(output)
        if selection.paths:
            check_files_fit([mix.rules for mix in selection.mixes])
    with open_inputs(selection, settings) as inputs, open_queue(redis_url) as queue:
        mixes = [mix.over(NamedRules.all_of(inputs.settings.rules)) for mix in selection.mixes]
        names: Sequence[str | None] = job_names(name, mixes, queue.names()) if is_study else [name]
        keep = keep or ("solutions" if output.needs_moves else None)
        jobs = queue.submit_together(
            Submission(
                boards_for(inputs.boards, mix),
                inputs.deals,
                replace(inputs.settings, rules=mix),
                its_name,
                keep,
                priority,
            )
            for mix, its_name in zip(mixes, names, strict=True)
        )
        if not wait:
            write("".join(job.name + "\n" for job in jobs))
        job = jobs[-1]
        queued = f"{plural(job.total, 'board')} queued"
        what = (
            f"Study {job.name.rpartition('/')[0]}: {len(jobs)} jobs of {queued}"
            if is_study
            else f"Job {job.name}: {queued}"
        )
        note(f"{what}, keeping {job.keep}{_why(job)}.")
        see_through(queue, jobs, wait)
        if wait:
            sys.exit(report_jobs(queue, jobs, output) if is_study else report_job(queue, job, output))


def _why(job: Job) -> str:
    if not job.first_kept:
        return ""
    return f", and whole records of the first {job.first_kept:,} of each (--keep solutions keeps all)"
