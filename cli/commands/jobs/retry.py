"""`fcq retry`: solve a job's open boards again."""

import sys

import click

from fcq.cli.flags import limit_flags
from fcq.cli.options.jobs import check_output_is_wanted, jobs_argument, wait_option
from fcq.cli.options.output import output_options
from fcq.cli.options.redis_url import redis_option
from fcq.cli.options.solving import limits_options
from fcq.cli.queueing.following import report_job, see_through
from fcq.cli.queueing.opening import open_queue
from fcq.cli.queueing.several import check_fits_several, for_each, is_one_name, report_jobs
from fcq.cli.reports.output import Output
from fcq.cli.terminal.writing import note, plural
from fcq.solver.model.settings import Limits
from fcq.workers import Job, Queue


@click.command("retry")
@jobs_argument()
@limits_options
@wait_option
@output_options
@redis_option
def command(
    names: tuple[str, ...], limits: Limits, wait: bool, output: Output, redis_url: str | None
) -> None:
    """Solve a job's undecided and failed boards again.

    Their new records replace the old. The limits given here replace all of the job's own; everything
    else stays as it was submitted. In a job with --certify, unconfirmed losses are checked again.

    \b
    Examples:
      fcq retry 'grid/*' --max-states 10000000
      fcq retry sweep --max-memory 8GiB --max-seconds 600 --wait --summary
    """
    check_output_is_wanted(output, wait)
    with open_queue(redis_url) as queue:
        jobs, queued = queue.find(*names), list[Job]()
        is_one = is_one_name(names, jobs)
        for job in jobs:
            output.check(job.settings)
        if not is_one:
            check_fits_several(output)
        for_each(jobs, lambda job: _retry(queue, job, limits, queued))
        if queued:
            see_through(queue, queued, wait)
        if wait:
            jobs = [queue.job(job.name) for job in jobs]  # with their new limits
            sys.exit(report_job(queue, jobs[0], output) if is_one else report_jobs(queue, jobs, output))


def _retry(queue: Queue, job: Job, limits: Limits, queued: list[Job]) -> None:
    status = queue.status(job)
    if not queue.retry(job, limits):
        note(f"Job {job.name} has no undecided or failed board, so there is nothing to retry.")
        return
    if boards := status.summary.count("undecided") + status.summary.count("failed"):
        note(f"Job {job.name}: {plural(boards, 'board')} queued again, with {limit_flags(limits)}.")
    if status.unconfirmed:
        note(f"Job {job.name}: {plural(status.unconfirmed, 'lost board')} queued for another check.")
    queued.append(queue.job(job.name))
