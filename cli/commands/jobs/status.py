"""`fcq status`: how the jobs and the workers stand."""

import json
import sys
import time

import click

from fcq.cli.options.jobs import jobs_argument
from fcq.cli.options.redis_url import redis_option
from fcq.cli.queueing.opening import open_queue_briefly
from fcq.cli.queueing.snapshots import take_snapshot
from fcq.cli.reports.status_json import status_json
from fcq.cli.reports.status_text import status_text
from fcq.cli.terminal.writing import note, write
from fcq.workers import ServerError

WATCH_SECONDS = 2


@click.command("status")
@jobs_argument(required=False)
@click.option("--watch", is_flag=True, help="Show it again every two seconds; for JOB, until that stops.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="How to print it.",
)
@redis_option
def command(names: tuple[str, ...], watch: bool, form: str, redis_url: str | None) -> None:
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
