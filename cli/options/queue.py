"""Options of the commands that use the queue."""

import os
import sys
from contextlib import suppress

import click

from fcq.cli.options.solving import Decorator
from fcq.cli.reports.output import Output
from fcq.solver.model.errors import InputError


def _out_of_sight(ctx: click.Context, option: click.Parameter, url: str | None) -> str | None:
    """Start again with a URL that holds a password in the environment, where `ps` does not show it."""
    hidden = {url: "", f"--redis-url={url}": "--redis-url="}
    is_shown = sys.platform != "win32"  # which has no exec, and shows no user another's command
    if is_shown and url and "@" in url and not hidden.keys().isdisjoint(sys.orig_argv):
        words = [hidden.get(word, word) for word in sys.orig_argv[1:]]
        os.execve(sys.executable, [sys.executable, *words], os.environ | {"FCQ_REDIS_URL": url})
    return url


redis_option = click.option(
    "--redis-url",
    metavar="URL",
    callback=_out_of_sight,
    help="A shared Redis server. A URL with a password is safer in FCQ_REDIS_URL.  "
    "[default: FCQ_REDIS_URL, or a private server]",
)


def complete_job(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    from fcq.workers.connection import connect_briefly  # kept out of start-up

    with (
        suppress(InputError, OSError),
        connect_briefly(context.params.get("redis_url"), lambda _: None) as queue,
    ):
        return [name for name in queue.names() if name.startswith(typed)]
    return []


def jobs_argument(required: bool = True) -> Decorator:
    """Passes `names`, for `Queue.find`."""
    metavar = "JOB..." if required else "[JOB]..."
    return click.argument("names", metavar=metavar, nargs=-1, required=required, shell_complete=complete_job)


job_argument = click.argument("name", metavar="JOB", shell_complete=complete_job)
wait_option = click.option("--wait", is_flag=True, help="Wait for the results and print them.")


def check_output_is_wanted(output: Output, wait: bool) -> None:
    if not wait and output != Output():
        raise click.UsageError(
            "--format, --only, --summary, --moves, --notation and --positions shape the results, "
            "so they need --wait"
        )
