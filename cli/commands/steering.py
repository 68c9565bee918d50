"""The commands that change the course of a job."""

import sys
from contextlib import suppress
from functools import partial

import click
from click.core import ParameterSource

from fcq.cli.flags import limit_flags, parse_size
from fcq.cli.following import check_fits_several, for_each, report_job, report_jobs, see_through
from fcq.cli.looking import hindrance, is_one_name, open_queue, open_queue_briefly
from fcq.cli.options.output import output_options
from fcq.cli.options.queue import check_output_is_wanted, jobs_argument, redis_option, wait_option
from fcq.cli.options.solving import checker_limit_options, limits_options
from fcq.cli.reports.output import Output
from fcq.cli.terminal.writing import note, plural
from fcq.solver.model.settings import Limits, Settings
from fcq.workers import Job, Queue


@click.command("pause")
@jobs_argument()
@redis_option
def pause_command(names: tuple[str, ...], redis_url: str | None) -> None:
    """Stop a job's searches until `fcq resume`. Its results are kept.

    \b
    Examples:
      fcq pause sweep
      fcq pause 'grid/*'
    """
    with open_queue_briefly(redis_url) as queue:
        for_each(queue.find(*names), partial(_pause, queue))


def _pause(queue: Queue, job: Job) -> None:
    paused, status = queue.pause(job), queue.status(job)
    if paused:
        note(f"Paused job {job.name}, with {status.work_left:,} pending; `fcq resume` goes on with it.")
    else:
        note(f"Job {job.name} is already {status.state}.")


@click.command("resume")
@jobs_argument()
@redis_option
def resume_command(names: tuple[str, ...], redis_url: str | None) -> None:
    """Let a paused or cancelled job go on from where it was.

    \b
    Examples:
      fcq resume sweep
      fcq resume 'grid/*'
    """
    with open_queue_briefly(redis_url) as queue:
        for_each(queue.find(*names), partial(_resume, queue))


def _resume(queue: Queue, job: Job) -> None:
    resumed, status = queue.resume(job), queue.status(job)
    note(f"Resumed job {job.name}." if resumed else f"Job {job.name} is already {status.state}.")
    if status.state != "running":
        return
    if not queue.server.works_unattended:
        note("With no redis-server on PATH, it goes on while `fcq results` waits for it.")
    elif remark := hindrance(queue, job):
        note(remark)


@click.command("cancel")
@jobs_argument()
@redis_option
def cancel_command(names: tuple[str, ...], redis_url: str | None) -> None:
    """End a job now, and keep its results. `fcq resume` takes it up again.

    Unlike a paused job, it can be retried. Boards that await a retry keep their earlier records.

    \b
    Examples:
      fcq cancel sweep
      fcq cancel 'grid/*'
    """
    with open_queue_briefly(redis_url) as queue:
        for_each(queue.find(*names), partial(_cancel, queue))


def _cancel(queue: Queue, job: Job) -> None:
    cancelled, status = queue.cancel(job), queue.status(job)
    if cancelled:
        note(f"Cancelled job {job.name}, keeping {plural(status.summary.done, 'result')} of {job.total:,}.")
    else:
        note(f"Job {job.name} is already {status.state}.")


@click.command("retry")
@jobs_argument()
@limits_options
@click.option("--certify", is_flag=True, help="Check each loss that is not yet certified.")
@checker_limit_options("certify")
@wait_option
@output_options
@redis_option
def retry_command(
    names: tuple[str, ...],
    limits: Limits,
    certify: bool,
    certify_seconds: float,
    certify_memory: str,
    wait: bool,
    output: Output,
    redis_url: str | None,
) -> None:
    """Solve a job's undecided and failed boards again, or certify its losses.

    The new records replace the old. The limits given here replace all of the job's own; everything
    else stays as it was submitted. In a job with --certify, unconfirmed losses are checked again.

    With --certify, the workers check each loss that is not yet certified. Boards are then solved again only
    if a limit for the search is given too.

    \b
    Examples:
      fcq retry 'grid/*' --max-states 10000000
      fcq retry sweep --max-memory 8GiB --max-seconds 600 --wait --summary
      fcq retry sweep --certify --certify-memory 8GiB
    """
    checking = Settings(
        certify=certify, certify_seconds=certify_seconds, certify_memory=parse_size(certify_memory)
    )
    source_of = click.get_current_context().get_parameter_source
    is_limited = any(source_of(name) is not ParameterSource.DEFAULT for name in vars(limits))
    searching = limits if is_limited or not certify else None
    check_output_is_wanted(output, wait)
    with open_queue(redis_url) as queue:
        jobs, queued = queue.find(*names), list[Job]()
        is_one = is_one_name(names, jobs)
        for job in jobs:
            output.check(job.settings)
        if not is_one:
            check_fits_several(output)
        for_each(jobs, lambda job: _retry(queue, job, searching, checking, queued))
        if queued:
            see_through(queue, queued, wait)
        if wait:
            jobs = [queue.job(job.name) for job in jobs]  # with their new limits
            sys.exit(report_job(queue, jobs[0], output) if is_one else report_jobs(queue, jobs, output))


def _retry(queue: Queue, job: Job, limits: Limits | None, checking: Settings, queued: list[Job]) -> None:
    status, seconds, memory = queue.status(job), checking.certify_seconds, checking.certify_memory
    if not queue.retry(job, limits, certify=checking.certify, certify_seconds=seconds, certify_memory=memory):
        lacking = ["undecided or failed board"] * bool(limits) + ["uncertified loss"] * checking.certify
        note(f"Job {job.name} has no {' and no '.join(lacking)}, so there is nothing to retry.")
        return
    if limits and status.unsettled:
        note(f"Job {job.name}: {plural(status.unsettled, 'board')} queued again, with {limit_flags(limits)}.")
    if status.unconfirmed and (checking.certify or job.settings.certify):
        note(f"Job {job.name}: {plural(status.unconfirmed, 'lost board')} queued for the checker.")
    queued.append(queue.job(job.name))


@click.command("delete")
@jobs_argument()
@click.option("--yes", "-y", is_flag=True, help="Do not ask before deleting the jobs that a pattern fits.")
@redis_option
def delete_command(names: tuple[str, ...], yes: bool, redis_url: str | None) -> None:
    """Discard jobs and all their results, running or not. `fcq export` keeps a copy.

    \b
    Examples:
      fcq delete sweep
      fcq delete 'grid/*'
    """
    with open_queue_briefly(redis_url) as queue:
        jobs = queue.find(*names, brackets=False)  # `run[1]` is likelier a job that has gone than `run1`
        if not yes and any(job.name not in names for job in jobs):
            _ask(queue, jobs)
        for_each(jobs, partial(_delete, queue))


def _ask(queue: Queue, jobs: list[Job]) -> None:
    for status in map(queue.status, jobs):
        note(f"{status.job.name}: {status.state}, {plural(status.summary.done, 'result')}")
    with suppress(click.Abort):
        if click.confirm(f"Delete {plural(len(jobs), 'job')}?", err=True):
            return
    raise click.ClickException("nothing was deleted; --yes deletes them without asking")


def _delete(queue: Queue, job: Job) -> None:
    done = queue.status(job).summary.done
    queue.delete(job)
    note(f"Deleted job {job.name} and its {plural(done, 'result')}.")
