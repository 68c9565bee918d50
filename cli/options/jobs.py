"""What the commands that work on a job share."""

import click

from fcq.cli.reports.output import Output

job_argument = click.argument("name", metavar="JOB")
wait_option = click.option("--wait", is_flag=True, help="Wait for the results and print them.")


def check_output_is_wanted(output: Output, wait: bool) -> None:
    if not wait and output != Output():
        raise click.UsageError(
            "--format, --only, --summary, --moves, --notation and --positions shape the results, "
            "so they need --wait"
        )
