"""`fcq results` and `fcq status`: how jobs stand."""

import json
import sys
import time

import click

from fcq.cli.following import report_job, report_jobs
from fcq.cli.looking import is_one_name, open_queue, open_queue_briefly, take_snapshot
from fcq.cli.options.output import output_options
from fcq.cli.options.queue import jobs_argument, redis_option
from fcq.cli.reports.output import Output
from fcq.cli.reports.status import status_json, status_text
from fcq.cli.terminal.writing import note, plural, write
from fcq.workers import ServerError

WATCH_SECONDS = 2


@click.command("results")
@jobs_argument(required=False)
@click.option(
    "--wait/--no-wait", default=True, help="Wait while the job runs (the default), or print what there is."
)
@output_options
@redis_option
def results_command(names: tuple[str, ...], wait: bool, output: Output, redis_url: str | None) -> None:
    """Print a job's results, in input order. JOB is by default the latest, and may be a pattern.

    \b
    Examples:
      fcq results
      fcq results sweep --only unsolvable --format csv
      fcq results sweep --no-wait --summary
      fcq results 'grid/*' --only unsolvable --format jsonl
    """
    with open_queue(redis_url) as queue:
        jobs = queue.find(*names) or [queue.job()]
        if not names or is_one_name(names, jobs):
            (job,) = jobs
            note(f"Job {job.name}: {plural(job.total, 'board')}, {queue.status(job).state}.")
            status = report_job(queue, job, output, wait)
        else:
            status = report_jobs(queue, jobs, output, wait)
    sys.exit(status)


@click.command("status")
@jobs_argument(required=False)
@click.option("--watch", is_flag=True, help="Show it again every two seconds; for JOB, until that stops.")
@click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text", help="How to print it."
)
@redis_option
def status_command(names: tuple[str, ...], watch: bool, form: str, redis_url: str | None) -> None:
    """List all jobs and workers, or describe one job. JOB may be a pattern, such as 'grid/*'.

    \b
    Examples:
      fcq status
      fcq status sweep --watch
      fcq status sweep --format json
    """
    is_running = _show(redis_url, names, form, watch)
    while watch and (is_running or not names):
        time.sleep(WATCH_SECONDS)
        try:
            is_running = _show(redis_url, names, form, watch)
        except ServerError as error:
            note(f"Trying again: {error}")


def _show(url: str | None, names: tuple[str, ...], form: str, watch: bool) -> bool:
    """Returns whether any job that was shown is running."""
    with open_queue_briefly(url) as queue:
        snapshot = take_snapshot(queue, names)
    if form == "json":
        write(json.dumps(status_json(snapshot)) + "\n")
    else:
        if watch and sys.stdout.isatty():
            click.clear()
        write(status_text(snapshot) + ("\n" if watch else ""))
    for reason in snapshot.left_out:
        note(f"Left out: {reason}")
    if snapshot.warning:
        note(snapshot.warning)
    return snapshot.is_running
