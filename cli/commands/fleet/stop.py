"""`fcq stop`: stop the private server and the local workers."""

import click

from fcq.cli.terminal.writing import note
from fcq.workers.servers.home import Home
from fcq.workers.servers.private import lifecycle


@click.command("stop")
def command() -> None:
    """Stop the private server and the local workers now.

    They would otherwise exit after a minute idle. Jobs and results are kept, and `fcq results` goes on
    with an unfinished job.
    A shared server is never touched.

    \b
    Example:
      fcq stop
    """
    if lifecycle.stop(Home(), note):
        note("Stopped the private server and its workers. Jobs and results are kept.")
    else:
        note("The private server is not running.")
