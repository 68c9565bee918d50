"""`fcq results`: print what came of a job."""

import sys

import click

from fcq.cli.options.jobs import jobs_argument
from fcq.cli.options.output import output_options
from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.following import report_job
from fcq.cli.queueing.opening import open_queue
from fcq.cli.queueing.several import is_one_name, report_jobs
from fcq.cli.reports.output import Output
from fcq.cli.terminal.writing import note, plural


@click.command("results")
@jobs_argument(required=False)
@click.option(
    "--wait/--no-wait", default=True, help="Wait while the job runs (the default), or print what there is."
)
@output_options
@redis_option
def command(names: tuple[str, ...], wait: bool, output: Output, redis_url: str | None) -> None:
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
